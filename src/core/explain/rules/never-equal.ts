import { startWork, untraced } from "../../base/index.ts";
import type { Binary } from "../../syntax/index.ts";
import {
  convert,
  deepMarks,
  equals,
  isPrimitiveType,
  isSequence,
  partAt,
  partsOf,
  someDeep,
  standInsOf,
  unify,
  type Value,
} from "../../values/index.ts";
import { withArticle } from "../draw/words.ts";
import { upperFirst } from "../errors/names.ts";
import type { Told } from "../errors/refusal.ts";
import { rewrite, wrapIn } from "../errors/rewrites.ts";
import { Scene } from "../errors/scene.ts";
import type { Operand } from "../errors/search.ts";
import { parting, typeAt, typeText } from "../errors/types.ts";
import type { Fix, Suspect } from "../finding.ts";
import { rangeKey } from "../read/source.ts";
import { argumentAt, type Trace, type TracedOf } from "../read/trace.ts";
import type { Rule } from "../rule.ts";
import { occurrencesOf } from "../stepper/occurrences.ts";
import { isLiteral } from "../stepper/reductions.ts";
import type { Spot } from "../stepper/trail.ts";

/** `==` is false because the types differ, though the values look alike. */
export const rule: Rule = {
  kind: "never-equal",
  rank: 135,
  detect: ({ trace }) => (trace ? [...neverEqual(trace), ...neverContained(trace)] : []),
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
    const occurrence = occurrencesOf(trace).holding(site, range);
    if (!occurrence || (written?.kind === "binary" && isOneOfSeveral(trace, written))) return [];
    const argument = { ...argumentAt(site), range };
    const scene = new Scene({ trace, argument, occurrence });
    const spot = scene.search.find(({ events }) =>
      events.some((event) => event.kind === "compared" && event.range === range && lookAlike(event.left, event.right)),
    );
    return spot && !isSecret(scene, spot) ? { argument, tell: () => tell(scene, spot) } : [];
  });
}

/** To say that two values look alike would give a sensitive one away. */
function isSecret(scene: Scene, spot: Spot): boolean {
  return scene.search
    .enter(spot)
    .reduction.parts.some(({ value }) => someDeep(value, (part) => scene.picture.hides(part)));
}

/** `contains()` compares as `==` does. */
function neverContained(trace: Trace): Suspect[] {
  const lookAlikeIn = ([list, wanted]: readonly Value[]): number =>
    list && wanted && isSequence(list) && "value" in wanted
      ? list.items.findIndex((item) => "value" in item && item.kind !== wanted.kind && lookAlike(item, wanted))
      : -1;
  const misses = (event: TracedOf<"called">["event"]): boolean =>
    event.name === "contains" &&
    event.result.kind === "bool" &&
    !event.result.value &&
    !event.result.marks &&
    lookAlikeIn(event.args) !== -1;
  const calls = new Map(
    trace
      .events("called", "plan")
      .flatMap((call) => (misses(call.event) ? [[rangeKey(call.event.range), call] as const] : [])),
  );
  return [...calls.values()].flatMap(({ event: { range }, site }): Suspect | [] => {
    const argument = { ...argumentAt(site), range };
    const scene = new Scene({ trace, argument, occurrence: occurrencesOf(trace).holding(site, range) });
    const spot = scene.search.find(({ events }) =>
      events.some((event) => event.kind === "called" && event.range === range && misses(event)),
    );
    if (spot?.reduction.expression.kind !== "call" || spot.reduction.expression.expandFinal || isSecret(scene, spot))
      return [];
    const [list, wanted] = spot.reduction.expression.args.map((arg) => scene.search.part(spot, arg)!) as [
      Operand,
      Operand,
    ];
    return { argument, tell: () => tellContained(scene, list, wanted, lookAlikeIn([list.value, wanted.value])) };
  });
}

function tellContained(scene: Scene, list: Operand, wanted: Operand, position: number): Told {
  const twin = partAt(list.value, position)!;
  const [text, twinText] = [scene.picture.text(wanted.value), scene.picture.text(twin)];
  const rule = `contains() converts nothing, and ${withArticle(wanted.value.kind)} never equals ${withArticle(twin.kind)}.`;
  scene.drawTrail(wanted).drawOperand(wanted, [`${upperFirst(wanted.name)} is the ${wanted.value.kind} ${text}.`]);
  scene.drawOperand(list, [`${upperFirst(list.name)} holds the ${twin.kind} ${twinText}.`], [{ path: [position] }]);
  scene
    .beside("Result", [{ id: "result", text: "false", state: "error" }])
    .step("Never equal", [rule], scene.argument.range);
  return scene.done({
    title: `contains() does not find ${text}, though ${twinText} is there`,
    summary: [
      `${wanted.name} is the ${wanted.value.kind} ${text}, and ${list.name} holds the ${twin.kind} ${twinText}.`,
      rule,
      scene.names.provenance(wanted, upperFirst(wanted.name)),
    ],
    fixes: [wrapIn(scene, `Convert with to${twin.kind}()`, wanted.range, `to${twin.kind}`)],
  });
}

function tell(scene: Scene, spot: Spot): Told {
  const comparison = spot.reduction.expression as Binary;
  const { operator, range } = comparison;
  const both = [scene.search.part(spot, comparison.left)!, scene.search.part(spot, comparison.right)!];
  const [subject, other] = (isLiteral(comparison.left) ? both.toReversed() : both) as [Operand, Operand];
  const path = subject.value.type.kind === other.value.type.kind ? parting(subject.value.type, other.value.type) : [];
  const [a, b] = [subject, other].map(({ value }) => withArticle(typeText(typeAt(value.type, path) ?? value.type)));
  const types =
    a === b
      ? `${subject.name} and ${other.name} have elements of different types`
      : `${subject.name} is ${a} and ${other.name} is ${b}`;
  const outcome = operator === "==" ? "false" : "true";
  const test = scene.picture.quote(range);
  const declared = subject.trail.hops.findLast(
    ({ name }) => scene.trace.source.variable(name)?.type.kind === subject.value.type.kind,
  )?.name;
  scene
    .drawTrail(subject)
    .drawOperand(subject, [
      `${upperFirst(subject.name)} is ${scene.picture.text(subject.value)}, and its type is ${typeText(subject.value.type)}.`,
    ]);
  scene
    .beside("Compared with", [{ id: "other", text: scene.picture.text(other.value), note: typeText(other.value.type) }])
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
      declared
        ? `${declared} is declared as ${typeText(scene.trace.source.variable(declared)!.type)}.`
        : scene.names.provenance(subject, upperFirst(subject.name)),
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
