import { load, openSession, type Scenario, type Session } from "../../core/index.ts";
import { loader } from "./loader.ts";

interface Current {
  readonly scenario: Scenario;
  readonly session: Session;
}

let opened: Current | undefined;

/** `expression` is one that will be evaluated in the session, and may need libraries of its own. */
export async function sessionFor(scenario: Scenario, expression?: string): Promise<Session> {
  return openSession(scenario, await load(scenario, loader, expression), { missingVariables: "stand-in" });
}

export async function open(scenario: Scenario): Promise<Session> {
  // If loading fails, no question may be answered from the scenario before.
  opened = undefined;
  opened = { scenario, session: await sessionFor(scenario) };
  return opened.session;
}

/** The scenario that was planned last. Every other question is about it. */
export function current(): Current {
  if (!opened) throw new Error("There is no plan to ask about.");
  return opened;
}
