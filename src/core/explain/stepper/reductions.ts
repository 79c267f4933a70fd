import type { Diagnostic } from "../../base/index.ts";
import type { Reduction } from "../../evaluate/index.ts";
import { childrenOf, type Expression, type For } from "../../syntax/index.ts";
import { keyedPartsOf, type Value } from "../../values/index.ts";

/** One time through the body of a `for`. What was not reached, such as the value of a filtered element, is absent. */
export interface Round {
  readonly index: number;
  readonly condition?: Reduction;
  readonly key?: Reduction;
  readonly value?: Reduction;
}

export function partFor(whole: Reduction, expression: Expression | undefined): Reduction | undefined {
  return whole.parts.find((part) => part.expression === expression);
}

/** The parts that are written directly inside it, in source order. */
export function operandsOf(whole: Reduction): Reduction[] {
  const byExpression = new Map(whole.parts.toReversed().map((part) => [part.expression, part]));
  return childrenOf(whole.expression).flatMap((child) => byExpression.get(child) ?? []);
}

/** Without its parentheses or its `"${ }"`. */
export function unwrapped(reduction: Reduction): Reduction {
  const { expression, parts } = reduction;
  return (expression.kind === "wrap" || expression.kind === "parentheses") && parts[0]
    ? unwrapped(parts[0])
    : reduction;
}

function roundsOf(loop: Reduction): Round[] {
  const { expression } = loop;
  if (expression.kind !== "for") return [];
  const rounds: Round[] = [];
  for (const part of loop.parts) {
    const index = part.rounds[loop.rounds.length];
    if (typeof index !== "number") continue;
    const role =
      part.expression === expression.condition ? "condition" : part.expression === expression.key ? "key" : "value";
    rounds[index] = { ...rounds[index], index, [role]: part };
  }
  return rounds;
}

export function partsOfRound({ condition, key, value }: Round): Reduction[] {
  return [condition, key, value].filter((part) => part !== undefined);
}

/** Errors are copied as they pass through a construct, so they are compared by what they say and where. */
export function errorKey({ title, detail, range }: Diagnostic): string {
  return `${title} ${range?.file}:${range?.start} ${detail}`;
}

/** The errors that arose in this very expression, and not in one of its parts. */
export function ownErrors({ errors, parts }: Reduction): Diagnostic[] {
  if (errors.length === 0) return [];
  const inParts = new Set(parts.flatMap((part) => part.errors.map(errorKey)));
  return errors.filter((error) => !inParts.has(errorKey(error)));
}

/** The way down to the innermost part that passes the test, if each part on the way does. */
export function wayDown(root: Reduction, test: (part: Reduction) => boolean): Reduction[] {
  const way: Reduction[] = [];
  for (let part = test(root) ? root : undefined; part; part = part.parts.find(test)) way.push(part);
  return way;
}

/** Visits parents first. */
export function visitReduction(root: Reduction, visit: (part: Reduction, around: readonly Reduction[]) => void): void {
  const around: Reduction[] = [];
  const enter = (part: Reduction): void => {
    visit(part, around);
    around.push(part);
    part.parts.forEach(enter);
    around.pop();
  };
  enter(root);
}

/** A literal, or brackets and braces that hold nothing else. */
export function isLiteral(expression: Expression): boolean {
  if (expression.kind === "tuple" || expression.kind === "object" || expression.kind === "parentheses")
    return childrenOf(expression).every(isLiteral);
  if (expression.kind === "unary") return expression.operand.kind === "number";
  if (expression.kind === "template") return expression.parts.every(({ kind }) => kind === "string");
  return ["string", "number", "bool", "null"].includes(expression.kind);
}

/** What a round did to the result. */
export type Effect = "added" | "filtered" | "grouped" | "repeated" | "undecided" | "failed";

export interface Turn extends Round {
  readonly effect: Effect;
  /** Where its element is in the collection, and where its value is in the result. */
  readonly source: string | number;
  readonly target?: string | number;
}

/** A key as the object has it: a number or a bool has become a string by then. */
export function keyText(key: Value | undefined): string | undefined {
  return key && "value" in key ? (typeof key.value === "object" ? undefined : String(key.value)) : undefined;
}

export function turnsOf(loop: Reduction): Turn[] {
  const expression = loop.expression as For;
  const collection = partFor(loop, expression.collection)!.value;
  const sources = Array.from(keyedPartsOf(collection), ([step]) => step);
  const keys = new Set<string>();
  let added = 0;
  return roundsOf(loop).map((round): Turn => {
    const turn = { ...round, source: sources[round.index]! };
    const key = keyText(round.key?.value);
    if (partsOfRound(round).some(({ errors }) => errors.length > 0)) return { ...turn, effect: "failed" };
    if (chosenArm(round.condition?.value) === 1) return { ...turn, effect: "filtered" };
    if (!round.value) return { ...turn, effect: "undecided" };
    if (key === undefined) return { ...turn, effect: "added", target: added++ };
    const isNew = !keys.has(key);
    keys.add(key);
    return { ...turn, effect: isNew ? "added" : expression.group ? "grouped" : "repeated", target: key };
  });
}

/** The position of the result that a conditional chose: 0 for the true one. */
export function chosenArm(condition: Value | undefined): 0 | 1 | undefined {
  if (condition?.kind === "bool") return condition.value ? 0 : 1;
  return condition?.kind === "string" && /^(true|1|false|0)$/.test(condition.value)
    ? /^(true|1)$/.test(condition.value)
      ? 0
      : 1
    : undefined;
}
