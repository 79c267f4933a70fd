import { load, Memory, PlanSession, type Options, type Scenario, type Session } from "../../core/internal.ts";
import { loader } from "./loader.ts";

interface Current {
  readonly scenario: Scenario;
  readonly session: PlanSession;
  /** The session that can say why. */
  readonly explainer: () => Promise<Session>;
}

const OPTIONS: Options = { missingVariables: "stand-in" };

/** Only the newest scenario may use it: a session that takes it over moves the ranges of the one before. */
const memory = new Memory();
let newest: Scenario | undefined;
let opened: Current | undefined;
/** The code that explains is a fifth of the core, so the first plan does not wait for it. */
let explaining: typeof import("./explainer.ts") | undefined;

/** `expression` is one that will be evaluated in the session, and may need libraries of its own. */
export async function sessionFor(scenario: Scenario, expression?: string): Promise<Session> {
  explaining ??= await import("./explainer.ts");
  return explaining.openSession(scenario, await load(scenario, loader, expression), OPTIONS);
}

export async function open(scenario: Scenario): Promise<PlanSession> {
  newest = scenario;
  // Questions that are under way go on with the scenario before. Once loading has failed, none may be answered from it.
  const loaded = await load(scenario, loader).catch((cause: unknown) => {
    if (scenario === newest) opened = undefined;
    throw cause;
  });
  const options = (): Options => (scenario === newest ? { ...OPTIONS, memory } : OPTIONS);
  let whole = explaining?.openSession(scenario, loaded, options());
  const session = whole ?? new PlanSession(scenario, loaded, options());
  const explainer = async (): Promise<Session> => {
    explaining ??= await import("./explainer.ts");
    return (whole ??= explaining.openSession(scenario, loaded, options()));
  };
  if (scenario === newest) opened = { scenario, session, explainer };
  return session;
}

/** The scenario that was opened last. Every other question is about it. */
export function current(): Current {
  if (!opened) throw new Error("There is no plan to ask about.");
  return opened;
}
