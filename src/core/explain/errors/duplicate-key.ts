import { goQuote } from "../../base/index.ts";
import { partFor, turnsOf } from "../stepper/reductions.ts";
import { into, type Spot } from "../stepper/trail.ts";
import { upperFirst } from "./names.ts";
import type { Told } from "./refusal.ts";
import { around, distinguishing, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";

/** Two rounds of a `for` give one key. */
export function duplicateKey(scene: Scene, spot: Spot): Told | undefined {
  const loop = spot.reduction;
  const { expression } = loop;
  const turns = turnsOf(loop);
  const repeated = turns.filter(({ effect }) => effect === "repeated");
  const second = repeated.find(({ target }) => target === scene.operands.key) ?? repeated[0];
  if (expression.kind !== "for" || !expression.key || !second) return undefined;
  const first = turns.find(({ target }) => target === second.target)!;
  const { picture } = scene;
  const collection = scene.search.operand(into(spot, partFor(loop, expression.collection), [])!);
  const key = picture.text(second.key!.value);
  const keyName = scene.names.nameAt(expression.key);
  const both = picture.secret
    ? "Two elements"
    : `Elements ${[first, second].map(({ source }) => (typeof source === "string" ? goQuote(source) : source)).join(" and ")}`;
  const marked = [first, second].map(({ source }) => ({ path: [source], state: "error" as const, note: `key ${key}` }));
  scene
    .drawTrail(collection)
    .drawOperand(collection, [`${both} of ${collection.name} both give ${keyName} = ${key}.`], marked);
  scene.drawRefusal("The result", { text: key, note: "taken twice" }, ["An object holds each key once."]);
  const other = picture.secret || picture.hides(second.key!.value) ? undefined : distinguishing(collection.value);
  return scene.done({
    title: `Two elements of ${collection.name} give the key ${key}`,
    summary: [
      `${both} of ${collection.name} both have ${key} as ${keyName}, and a for expression takes each key only once.`,
      scene.names.provenance(collection, upperFirst(collection.name)),
    ],
    advice:
      "Use a key that is different for each element, or write ... after the value to collect a list for each key.",
    fixes: [
      !!other &&
        rewrite(
          scene,
          `Key them by ${expression.valueName}.${other}`,
          expression.key.range,
          `${expression.valueName}.${other}`,
        ),
      around(
        scene,
        "Group the values of each key with ...",
        expression.value.range,
        "",
        expression.value.kind === "number" ? " ..." : "...",
      ),
    ],
  });
}
