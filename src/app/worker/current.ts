import { load, Memory, PlanSession, type Scenario, type Session } from "../../core/internal.ts";
import type { Bookmark } from "../store/work.ts";
import { loader } from "./loader.ts";
import { OPTIONS } from "../../views/planned.ts";

interface Current {
  readonly scenario: Scenario;
  readonly session: PlanSession;
  /** The session that can say why. */
  readonly explainer: () => Promise<Session>;
}

const memory = new Memory();
let held: Current | undefined;
/** The code that explains is a fifth of the core, so the first plan does not wait for it. */
let explaining: typeof import("./explainer.ts") | undefined;

/** `expression` is one that will be evaluated in the session, and may need libraries of its own. */
export async function sessionFor(scenario: Scenario, expression?: string): Promise<Session> {
  explaining ??= await import("./explainer.ts");
  return explaining.openSession(scenario, await load(scenario, loader, { expression, memory }), OPTIONS);
}

/**
 * Makes a scenario the one that questions are about. Nothing is planned before it is asked for. With `firstLook`, only
 * the rules that this bookmark needs are loaded.
 */
export async function hold(scenario: Scenario, firstLook?: Bookmark): Promise<void> {
  held = undefined;
  const lean = firstLook && firstLook.view !== "json" && firstLook.step?.address !== "console";
  const loaded = await load(scenario, loader, { memory, lean });
  const options = { ...OPTIONS, memory };
  let whole = explaining?.openSession(scenario, loaded, options);
  let partial: Session | undefined;
  const explainer = async (): Promise<Session> => {
    if (firstLook && !whole) {
      partial ??= await (await import("./first-look.ts")).sessionForStep(scenario, loaded, options, firstLook);
      if (partial) return partial;
    }
    explaining ??= await import("./explainer.ts");
    return (whole ??= explaining.openSession(scenario, loaded, options));
  };
  held = { scenario, session: whole ?? new PlanSession(scenario, loaded, options), explainer };
}

export function current(): Current {
  if (!held) throw new Error("There is no plan to ask about.");
  return held;
}
