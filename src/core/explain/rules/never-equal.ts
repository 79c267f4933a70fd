import { startWork, untraced } from "../../base/index.ts";
import type { Binary } from "../../syntax/index.ts";
import {
  convert,
  deepMarks,
  equals,
  isPrimitiveType,
  partsOf,
  standInsOf,
  unify,
  type Value,
} from "../../values/index.ts";
import { withArticle } from "../draw/words.ts";
import type { Told } from "../errors/refusal.ts";
import { rewrite, wrapIn } from "../errors/rewrites.ts";
import { Scene, upperFirst, type Operand } from "../errors/scene.ts";
import { parting, typeAt, typeText } from "../errors/types.ts";
import type { Fix, Suspect } from "../finding.ts";
import { rangeKey, within } from "../read/source.ts";
import { argumentAt, type Trace } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { occurrencesOf } from "../stepper/occurrences.ts";
import { isLiteral, visitReduction } from "../stepper/reductions.ts";
import type { Spot } from "../stepper/trail.ts";

/** `==` is false because the types differ, though the values look alike. */
export const rule: Rule = {
  kind: "never-equal",
  rank: 135,
  detect: ({ trace }) => (trace ? neverEqual(trace) : []),
};

function lookAlike(a: Value, b: Value): boolean {
  const type = unify([a.type, b.type]);
  const work = untraced(startWork());
  const [left, right] = [a, b].map((value) => type && convert(value, type, work));
  return !!left?.ok && !!right?.ok && equals(left.value, right.value) === true;
}

/** `x == true || x == "true"` asks about both types on purpose. */
function isOneOfSeveral({ source }: Trace, comparison: Binary): boolean {
  const parent = source.parent(comparison);
  if (parent?.kind !== "binary") return false;
  const other = parent.left === comparison ? parent.right : parent.left;
  const spelling = (each: Binary): string =>
    [each.left, each.right]
      .map(({ range }) => source.text(range).replaceAll('"', ""))
      .sort()
      .join();
  return other.kind === "binary" && spelling(other) === spelling(comparison);
}

function neverEqual(trace: Trace): Suspect[] {
  const seen = new Set<string>();
  return trace.events("compared", "plan").flatMap(({ event: { range, left, right }, site }): Suspect | [] => {
    if (
      seen.has(rangeKey(range)) ||
      standInsOf(deepMarks(left)).length + standInsOf(deepMarks(right)).length > 0 ||
      !lookAlike(left, right)
    )
      return [];
    seen.add(rangeKey(range));
    const written = trace.source.expression(range);
    const occurrence = occurrencesOf(trace)
      .at(site.address)
      .find(({ event }) => within(range, event.expression.range));
    if (!occurrence || (written?.kind === "binary" && isOneOfSeveral(trace, written))) return [];
    const argument = { ...argumentAt(site), range };
    const scene = new Scene({ trace, argument, occurrence });
    const whole = scene.whole()!;
    let found: Spot | undefined;
    visitReduction(whole.reduction, (reduction, around) => {
      const isThis = reduction.events.some(
        (event) => event.kind === "compared" && event.range === range && lookAlike(event.left, event.right),
      );
      // A mistake in the result that a conditional does not choose does no harm.
      const isIdle = around.some(
        ({ expression, parts }) =>
          expression.kind === "conditional" &&
          parts.some(
            ({ expression: each, value }) =>
              each === expression.condition &&
              value.kind === "bool" &&
              within(range, (value.value ? expression.whenFalse : expression.whenTrue).range),
          ),
      );
      if (isThis && !isIdle) found ??= { ...whole, around: [...around], reduction };
    });
    const spot = found;
    return spot ? { argument, tell: () => tell(scene, scene.enter(spot)) } : [];
  });
}

function tell(scene: Scene, spot: Spot): Told {
  const comparison = spot.reduction.expression as Binary;
  const { operator, range } = comparison;
  const both = [scene.part(spot, comparison.left)!, scene.part(spot, comparison.right)!];
  const [subject, other] = (isLiteral(comparison.left) ? both.toReversed() : both) as [Operand, Operand];
  const path = subject.value.type.kind === other.value.type.kind ? parting(subject.value.type, other.value.type) : [];
  const [a, b] = [subject, other].map(({ value }) => withArticle(typeText(typeAt(value.type, path) ?? value.type)));
  const types =
    a === b
      ? `${subject.name} and ${other.name} have elements of different types`
      : `${subject.name} is ${a} and ${other.name} is ${b}`;
  const outcome = operator === "==" ? "false" : "true";
  const test = scene.picture.quote(range);
  scene
    .drawTrail(subject)
    .drawOperand(subject, [
      `${upperFirst(subject.name)} is ${scene.picture.text(subject.value)}, and its type is ${typeText(subject.value.type)}.`,
    ]);
  scene
    .beside("Compared with", [
      { id: "other", text: scene.picture.text(other.value), note: typeText(other.value.type), state: "changed" },
    ])
    .step(
      "Looks the same",
      [`${upperFirst(other.name)} looks the same, but its type is ${typeText(other.value.type)}.`],
      other.range,
    );
  scene
    .beside("Result", [{ id: "result", text: outcome, state: "error" }])
    .step(
      "Never equal",
      [`${operator} converts nothing, and values of different types are never equal. So ${test} is ${outcome}.`],
      range,
    );
  const isEmpty = !isPrimitiveType(subject.value.type) && [...partsOf(subject.value)].length === 0;
  return scene.done({
    title: `${test} is ${outcome}, though the two look alike`,
    summary: [
      `${types}.`,
      `${operator} converts nothing, so values of different types are never equal, and this is ${outcome} whatever they hold.`,
      scene.provenance(subject, upperFirst(subject.name)),
    ],
    advice: isEmpty ? "Test for emptiness with length()." : "Convert one side to the type of the other.",
    fixes: [
      isEmpty
        ? rewrite(
            scene,
            "Test its length()",
            range,
            `length(${scene.code(subject.range)}) ${operator === "==" ? "==" : ">"} 0`,
          )
        : sameType(scene, subject, other),
    ],
  });
}

function sameType(scene: Scene, subject: Operand, other: Operand): Fix | undefined {
  const [typed, loose] =
    subject.value.type.kind === "tuple" || subject.value.type.kind === "object" ? [other, subject] : [subject, other];
  const { kind } = typed.value.type;
  const { expression } = loose.spot.reduction;
  if (isPrimitiveType(typed.value.type) && isLiteral(expression) && !scene.picture.hides(loose.value)) {
    const text = expression.kind === "string" ? expression.value : `"${scene.code(loose.range)}"`;
    return rewrite(scene, `Write ${text}`, loose.range, text);
  }
  return kind === "tuple" || kind === "object"
    ? undefined
    : wrapIn(scene, `Convert with to${kind}()`, loose.range, `to${kind}`);
}
