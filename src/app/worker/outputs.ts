import { lineText, needs, type ConsoleAnswer } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";
import { appliedOf, detailsOf, nextPlanOf, planJsonOf, type Applied } from "../../views/outputs.ts";
import { toPrintout, type Printout } from "../../views/printout.ts";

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

export function planJson(): Printout | undefined {
  return planJsonOf(current().session);
}

export function details(): Printout | undefined {
  return detailsOf(current().session);
}

export async function apply(): Promise<Applied | undefined> {
  const { scenario, explainer } = current();
  return appliedOf(await explainer(), scenario);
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
  return nextPlanOf(await explainer(), scenario);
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
