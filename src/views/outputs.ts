import type { PlanSession, Scenario, Session, StoryHeading } from "../core/internal.ts";
import { withPlaces } from "./error-places.ts";
import { textPrintout, toPrintout, type Printout } from "./printout.ts";

// What the tabs after Plan show. Each is undefined where the scenario has no such output.

export interface Applied {
  readonly printout: Printout;
  readonly failed: boolean;
  readonly stories: readonly StoryHeading[];
}

/** Indented, where the command prints one long line. */
export function planJsonOf(session: PlanSession): Printout | undefined {
  const json = session.planJson();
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

export function detailsOf(session: PlanSession): Printout | undefined {
  const lines = session.details();
  return lines && toPrintout(lines);
}

export function appliedOf(session: Session, scenario: Scenario): Applied | undefined {
  const applied = session.apply();
  if (!applied) return undefined;
  const stories = applied.stories.map(({ kind, address, attribute, title }) => ({ kind, address, attribute, title }));
  return {
    printout: toPrintout(withPlaces(applied.lines, session.history()?.applied?.diagnostics ?? [], scenario)),
    failed: applied.failed,
    stories,
  };
}

export function nextPlanOf(session: Session, scenario: Scenario): Printout | "failed" | undefined {
  const applied = session.apply();
  if (!applied?.next) return applied && "failed";
  return toPrintout(withPlaces(applied.next.lines, applied.next.diagnostics, scenario));
}
