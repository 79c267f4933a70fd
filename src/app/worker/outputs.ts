import { lineText, needs, type ConsoleAnswer, type StoryHeading } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { withPlaces } from "../../views/error-places.ts";
import { textPrintout, toPrintout, type Printout } from "../../views/printout.ts";

export interface Applied {
  readonly printout: Printout;
  readonly failed: boolean;
  readonly stories: readonly StoryHeading[];
}

/** The lines of the plan that are about these objects, with a blank line between each two. */
export function partOfPlan(addresses: readonly string[]): Printout {
  const wanted = new Set(addresses);
  const { lines } = current().session.plan();
  const isWanted = (number: number): boolean => wanted.has(lines[number]?.address ?? "");
  const numbers = lines.flatMap((line, number) =>
    isWanted(number) || (isWanted(number - 1) && lineText(line) === "") ? number : [],
  );
  return { ...toPrintout(numbers.map((number) => lines[number]!)), numbers };
}

/** Indented, where the command prints one long line. */
export function planJson(): Printout | undefined {
  const json = current().session.planJson();
  return json === undefined ? undefined : textPrintout(indentJson(json));
}

/** By tokens, since parsing would round numbers and reorder keys. */
function indentJson(json: string): string {
  let depth = 0;
  const newLine = (change: number): string => `\n${"  ".repeat((depth += change))}`;
  return json.replaceAll(/"(?:[^"\\]+|\\.)*"|\{\}|\[\]|[{}[\],:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return token + newLine(1);
    if (token === "}" || token === "]") return newLine(-1) + token;
    if (token === ",") return token + newLine(0);
    return token === ":" ? ": " : token.trim();
  });
}

export function details(): Printout | undefined {
  const lines = current().session.details();
  return lines && toPrintout(lines);
}

export async function apply(): Promise<Applied | undefined> {
  const session = await current().explainer();
  const applied = session.apply();
  if (!applied) return undefined;
  const stories = applied.stories.map(({ kind, address, attribute, title }) => ({ kind, address, attribute, title }));
  return {
    printout: toPrintout(withPlaces(applied.lines, session.history()?.applied?.diagnostics ?? [], current().scenario)),
    failed: applied.failed,
    stories,
  };
}

/** `failure` is the error that stopped the apply. */
export async function appliedState(): Promise<{ readonly state: string; readonly failure?: string } | undefined> {
  const session = await current().explainer();
  const applied = session.apply();
  if (!applied?.failed) return applied && { state: applied.state };
  const error = session.history()?.applied?.diagnostics.find(({ severity }) => severity === "error");
  return { state: applied.state, failure: [error?.title ?? "Error", error?.address].filter(Boolean).join(", in ") };
}

export async function nextPlan(): Promise<Printout | "failed" | undefined> {
  const { scenario, explainer } = current();
  const applied = (await explainer()).apply();
  if (!applied?.next) return applied && "failed";
  return toPrintout(withPlaces(applied.next.lines, applied.next.diagnostics, scenario));
}

/** The scenario is planned anew only for an expression that calls for a library of its own. */
export async function evaluate(expression: string): Promise<ConsoleAnswer> {
  const { scenario, session, explainer } = current();
  const needsMore = needs(scenario, undefined, expression).libraries.length > needs(scenario).libraries.length;
  const answer = (await (needsMore ? sessionFor(scenario, expression) : explainer())).evaluate(expression);
  // Before planning begins every reference is unknown, and in a text that does not load it may seem undeclared.
  const { failedIn, diagnostics } = session.plan();
  const holds = answer.value ? answer.value.unknowns.length === 0 : failedIn !== "load";
  if (holds || (failedIn !== "load" && failedIn !== "validate")) return answer;
  const first = diagnostics.find(({ severity }) => severity === "error")!;
  const detail = `Its values cannot be worked out until this is mended: ${first.title}.`;
  return { diagnostics: [{ ...first, title: "The configuration has an error", detail }] };
}
