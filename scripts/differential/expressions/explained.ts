import type { Release } from "../../../src/core/releases/index.ts";
import { parseExpression, visitExpression } from "../../../src/core/syntax/index.ts";
import { isPrimitiveType, partTypes, sameType } from "../../../src/core/values/index.ts";
import { CRASH } from "./real.ts";
import { evaluate } from "./simulated.ts";

const UNIFYING = /^(to(list|set|map)|set(union|intersection|subtract)|chunklist)$/;

export interface Difference {
  readonly expression: string;
  readonly real: string;
  readonly simulated: string;
  readonly release: Release;
}

/** An answer without the types that it names, which only its unknown, null and empty parts depend on. */
function withoutTypes(answer: string): string {
  const shorter = answer.replaceAll(/\b(?:list|set|map|tuple|object)\([^()]*\)/g, "");
  return shorter === answer
    ? answer.replaceAll(/\b(unknown|null) (?:any|string|number|bool)?/g, "$1")
    : withoutTypes(shorter);
}

/** Whether some call has to find one type for nested collections that differ in type. */
function unifiesNestedCollections({ expression, release }: Difference): boolean {
  let found = false;
  visitExpression(parseExpression("expression", expression, release).tree, (call) => {
    if (call.kind !== "call" || !UNIFYING.test(call.name)) return;
    const args = call.args.map(({ range }) => evaluate(expression.slice(range.start, range.end), release).value);
    const parts = args.flatMap(({ type }) => partTypes(type));
    found ||= !parts.every(isPrimitiveType) && parts.some((part) => !sameType(part, parts[0]!));
  });
  return found;
}

/** The differences that are understood and left as they are. docs/language.md says more of each. */
const EXPLAINED: readonly (readonly [string, (difference: Difference) => boolean])[] = [
  ["Terraform crashed", ({ real }) => real === CRASH],
  ["negative zero", ({ real, simulated }) => real.replaceAll(/-0(?![.\d]*[1-9])/g, "0") === simulated],
  [
    "an unknown without a type stays sensitive through templatefile",
    ({ expression, real, simulated }) =>
      expression.includes("templatefile(") && real === "unknown any" && simulated === `sensitive ${real}`,
  ],
  [
    "an older release gives an unknown, null or empty value another type",
    ({ real, simulated, release }) =>
      !release.does("unknownResultsKeepMarks") && withoutTypes(real) === withoutTypes(simulated),
  ],
  [
    "an early release unifies nested collections of mixed types differently",
    (difference) => !difference.release.does("convertsUntyped") && unifiesNestedCollections(difference),
  ],
  [
    "an early release cannot compare with a collection that holds a null of no type",
    ({ expression, real, release }) =>
      !release.does("convertsUntyped") && real.startsWith("unknown") && /[=!]= \[(to\w+\()?null/.test(expression),
  ],
];

export function explanationOf(difference: Difference): string | undefined {
  return EXPLAINED.find(([, applies]) => applies(difference))?.[0];
}
