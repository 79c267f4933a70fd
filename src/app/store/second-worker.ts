import type { Scenario } from "../../core/light.ts";
import { Connection, type Question } from "../worker/connection.ts";
import { currentScenario } from "./work.ts";

// Explaining a large scenario takes seconds, and cannot be interrupted. So it is done in a second worker, which leaves
// the first free for the next keystroke.

let connection: Connection | undefined;
/** The scenario that the worker holds. */
let held: Scenario | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

/** Questions take turns, so that the scenarios typed during one are dropped. Each is about the newest at its turn. */
export function askSecondWorker<Answer>(question: Question<Answer>): Promise<Answer> {
  const turn = lastTurn.then(async () => {
    if (!connection || connection.closed) [connection, held] = [new Connection(), undefined];
    while (held !== currentScenario()) {
      const scenario = currentScenario();
      held = undefined;
      await connection.ask((api) => api.hold(scenario));
      held = scenario;
    }
    return connection.ask(question);
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

export function closeSecondWorker(): void {
  connection?.close();
}
