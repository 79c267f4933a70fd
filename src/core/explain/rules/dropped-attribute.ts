import { formatPath, type Path, type Range } from "../../base/index.ts";
import {
  isCollectionType,
  isRecord,
  keyedPartsOf,
  standInsOf,
  type ObjectType,
  type RecordValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { listing } from "../draw/words.ts";
import { meantAs, misspeltAs } from "../errors/near.ts";
import type { Told } from "../errors/refusal.ts";
import { renamed } from "../errors/rewrites.ts";
import { Scene } from "../errors/scene.ts";
import type { Suspect } from "../finding.ts";
import { within } from "../read/source.ts";
import type { Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { joinName } from "../stepper/definitions.ts";
import { occurrencesOf, type Occurrence } from "../stepper/occurrences.ts";
import { reach } from "../stepper/trail.ts";

/** A variable's type silently drops an attribute, as with a misspelt optional one. */
export const rule: Rule = {
  kind: "dropped-attribute",
  rank: 75,
  detect: ({ trace }) => (trace && !trace.terraform011 ? droppedAttributes(trace) : []),
};

/** An attribute that is given, and that the type does not name. */
interface Drop {
  readonly path: Path;
  readonly name: string;
  readonly object: RecordValue;
  readonly type: ObjectType;
}

interface Loss extends Drop {
  /** Where its name is written. */
  readonly key?: Range;
  /** The optional attribute that it was meant to be. */
  readonly meant?: string;
}

function dropsIn(value: Value, type: Type, path: Path = [], found: Drop[] = []): Drop[] {
  for (const [step, part] of keyedPartsOf(value)) {
    const wanted = isCollectionType(type)
      ? type.element
      : type.kind === "object"
        ? type.attributes.get(String(step))
        : type.kind === "tuple"
          ? type.elements[Number(step)]
          : undefined;
    if (wanted) dropsIn(part, wanted, [...path, step], found);
    else if (type.kind === "object" && isRecord(value) && part.kind !== "null")
      found.push({ path, name: String(step), object: value, type });
  }
  return found;
}

function keyOf({ source }: Trace, { object, name }: Drop): Range | undefined {
  const written = [
    source.expression(object.origin?.range),
    source.parent(source.expression(object.entries.get(name)!.origin?.range)),
  ];
  const items = written.flatMap((each) => (each?.kind === "object" ? each.items : []));
  return items.find(({ key }) => key.kind === "string" && key.value === name)?.key.range;
}

/**
 * Passing a larger object than a module asks for is a common way to share it. So an attribute counts only if it is
 * nearly the name of an optional one that is not set, or is written for this variable alone.
 */
function droppedAttributes(trace: Trace): Suspect[] {
  const occurrences = occurrencesOf(trace);
  return trace.events("argument-set", "plan").flatMap(({ event, site }): Suspect | [] => {
    const variable =
      event.converted && event.converted !== event.written ? trace.source.variable(site.address) : undefined;
    const occurrence =
      variable && dropsIn(event.written, variable.type).length > 0
        ? occurrences.definition(site.address, "plan")
        : undefined;
    if (!variable || !occurrence) return [];
    const losses = dropsIn(occurrence.event.value, variable.type)
      .slice(0, 500)
      .flatMap((drop): Loss | [] => {
        if (
          standInsOf(drop.object.marks).length > 0 ||
          drop.object.entries.get(drop.name)!.origin?.source !== "configuration"
        )
          return [];
        const key = keyOf(trace, drop);
        const unset = [...(drop.type.optional ?? [])].filter((name) => !drop.object.entries.has(name));
        const isForThis = within(key, occurrence.event.expression.range);
        const meant = isForThis ? meantAs(drop.name, unset) : misspeltAs(drop.name, unset);
        return meant || isForThis ? { ...drop, key, meant } : [];
      });
    const [first] = losses.toSorted((a, b) => Number(!!b.meant) - Number(!!a.meant));
    if (!first) return [];
    const argument = { address: site.address, path: [], range: first.key ?? site.range };
    return { argument, tell: () => tell(new Scene({ trace, argument, occurrence }), occurrence, first, losses) };
  });
}

function tell(scene: Scene, { site: { address } }: Occurrence, loss: Loss, all: readonly Loss[]): Told {
  const { picture, occurrences, trace } = scene;
  const { path, name, meant, type } = loss;
  const whole = scene.search.whole()!;
  const object = scene.search.operand({ ...whole, path });
  const converted = occurrences.asDeclared(trace.source.variable(address)!, whole.reduction.value, address);
  const kept = converted && reach(converted, path);
  const isHidden = picture.hides(object.value);
  const holder = isHidden ? address : joinName(address, formatPath(path));
  const fallback = meant && kept && reach(kept, [meant]);
  const effect =
    meant &&
    `${meant} is optional and not set, so it ${!fallback || picture.hides(fallback) ? "keeps its default" : fallback.kind === "null" ? "is null" : `keeps its default, ${picture.text(fallback)}`}`;
  scene
    .drawTrail(object)
    .drawOperand(
      { ...object, name: holder, range: loss.key ?? object.range },
      [`${holder} is given ${name}.`],
      [{ path: [name], state: "removed", note: "not in the type" }],
    );
  if (kept) scene.show("As declared", kept, meant ? [{ path: [meant], state: "added", note: "its default" }] : []);
  scene.step(
    "Dropped",
    [
      `The type names only ${listing([...type.attributes.keys()], 6)}, so ${name} is dropped without a word.`,
      effect && `${effect}.`,
    ],
    trace.source.variable(address)!.typeRange,
  );
  const others = [...new Set(all.map((each) => each.name))].filter((each) => each !== name);
  const edits = all
    .filter((each) => each.name === name && each.meant === meant)
    .flatMap(({ key }) => (key && meant && renamed(scene, key, name, meant)?.edits) || []);
  return scene.done({
    title: `${address} drops ${name}`,
    summary: [
      `The type of ${holder} does not name ${name}, so Terraform drops it without a warning.`,
      effect && `${effect}. Was that meant?`,
      loss.key && `It is written in ${trace.source.place(loss.key)}.`,
      others.length > 0 && `It also drops ${listing(others)}.`,
    ],
    advice: meant ? `Write ${meant}.` : `Add ${name} to the variable's type, or take it out.`,
    fixes: [
      edits.length > 0 && {
        title: `Write ${meant}`,
        edits: [...new Map(edits.map((edit) => [`${edit.range.file} ${edit.range.start}`, edit])).values()],
      },
    ],
  });
}
