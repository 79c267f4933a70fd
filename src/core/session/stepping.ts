import { startWork, type Site } from "../base/index.ts";
import type { PlanEvent } from "../engines/terraform/index.ts";
import type { Asked, History, Rulebook, Story } from "../explain/index.ts";
import type { Planning } from "./engine.ts";

/** The steps of an expression in the configuration, or of console text, which `planning` evaluates. */
export function stepsFor(
  asked: Asked,
  history: History,
  planning: Planning,
  { stepThrough }: Rulebook,
): Story | undefined {
  return stepThrough?.(history, asked, (text) => {
    let whole: { event: Extract<PlanEvent, { kind: "expression" }>; site: Site } | undefined;
    const trace = (event: PlanEvent, site: Site): void => {
      if (event.kind === "expression") whole = { event, site };
    };
    const { diagnostics } = planning.evaluate(text, startWork("plan", { trace }));
    return whole ?? diagnostics;
  });
}
