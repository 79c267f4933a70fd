import { clip } from "../draw/words.ts";
import { hiddenIn } from "../read/hidden.ts";
import { within } from "../read/source.ts";
import { surroundingsOf } from "../read/surroundings.ts";
import { upperFirst } from "./names.ts";
import type { Told } from "./refusal.ts";
import type { Scene } from "./scene.ts";

/** A place in a file that does not parse may lie in a secret that nothing marks yet, so its line is not quoted. */
function isQuotable({ trace, argument }: Scene): boolean {
  const { address, path } = argument;
  return (
    trace.history.plan.failedIn !== "load" &&
    !hiddenIn(trace).isSecretPlace({ phase: "plan", address, attribute: path })
  );
}

/** What can be said of any error: where it is, where the value at that place comes from, and what Terraform says. */
export function anyError(scene: Scene): Told {
  const { trace, argument, picture } = scene;
  const error = scene.error!;
  const { range } = argument;
  const spot =
    scene.search.failing() ?? (range && scene.search.innermost(({ expression }) => within(range, expression.range)));
  const inner =
    spot && spot.reduction.errors.length > 0
      ? spot.reduction.parts.find(({ errors, expression }) => errors.length === 0 && expression.kind !== "string")
      : undefined;
  const operand =
    spot &&
    (inner
      ? scene.search.part(spot, inner.expression)
      : spot.reduction.errors.length === 0
        ? scene.search.operand(spot)
        : undefined);
  picture.secret ||= !!operand && picture.hides(operand.value);
  const place = range && trace.source.place(range);
  const subject = [argument.address, ...argument.path.filter((step) => typeof step === "string")]
    .filter(Boolean)
    .join(".");
  const where = place
    ? `${subject && !place.startsWith(subject) && !subject.includes(" at line") ? `${subject}, in ` : ""}${place}`
    : subject || "the configuration as a whole";

  if (operand) scene.drawTrail(operand).drawOperand(operand);
  else {
    const around = range && surroundingsOf(trace, range);
    const quoted =
      range &&
      (isQuotable(scene) && around?.attribute
        ? picture.quote(around.attribute.range, 120)
        : around?.blocks.at(-1) && picture.quote(around.blocks.at(-1)!.headerRange));
    scene
      .beside(place ?? "The configuration", [{ id: "place", text: quoted || subject || place || "all of it" }])
      .step("Written", [`The error is about ${where}.`], range);
  }
  const [title, detail] = scene.hidesTitle
    ? ["A sensitive value is refused", ""]
    : [
        clip(error.title.split("\n")[0]!.replace(/ in:$/, ""), 240),
        picture.secret ? "" : error.detail.replaceAll(/\s+/g, " "),
      ];
  const stage =
    trace.history.plan.failedIn === "load"
      ? "This stops Terraform while it reads the files, before it evaluates anything."
      : undefined;
  scene.drawRefusal("The error", { text: title }, [clip(detail, 400), stage]);
  return scene.done({
    title,
    summary: [
      `Terraform stops at ${where}.`,
      clip(detail, 400),
      operand &&
        operand.trail.hops.length > 0 &&
        !scene.names.provenance(operand)?.includes(picture.text(operand.value)) &&
        `${upperFirst(operand.name)} is ${scene.names.words(operand.value)}.`,
      operand && scene.names.provenance(operand),
    ],
  });
}
