import { needs, type ConsoleAnswer, type StoryHeading } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { textPrintout, toPrintout, type Printout } from "./printout.ts";

export interface Applied {
  readonly printout: Printout;
  readonly failed: boolean;
  readonly stories: readonly StoryHeading[];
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
  const applied = (await current().explainer()).apply();
  if (!applied) return undefined;
  const stories = applied.stories.map(({ kind, address, attribute, title }) => ({ kind, address, attribute, title }));
  return { printout: toPrintout(applied.lines), failed: applied.failed, stories };
}

export async function appliedState(): Promise<string | undefined> {
  return (await current().explainer()).apply()?.state;
}

export async function nextPlan(): Promise<Printout | undefined> {
  const next = (await current().explainer()).apply()?.next;
  return next && toPrintout(next.lines);
}

/** The scenario is planned anew only for an expression that calls for a library of its own. */
export async function evaluate(expression: string): Promise<ConsoleAnswer> {
  const { scenario, explainer } = current();
  const needsMore = needs(scenario, undefined, expression).libraries.length > needs(scenario).libraries.length;
  return (await (needsMore ? sessionFor(scenario, expression) : explainer())).evaluate(expression);
}
