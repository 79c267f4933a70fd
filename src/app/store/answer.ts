import { useEffect, useState } from "react";
import type { Question } from "./scheduler.ts";
import { messageOf } from "./notices.ts";
import { ask, useResults } from "./results.ts";
import { useWork } from "./work.ts";

export type Answer<Value> =
  | { readonly status: "waiting" }
  | { readonly status: "ready"; readonly value: Value }
  | { readonly status: "failed"; readonly message: string };

const WAITING = { status: "waiting" } as const;

/**
 * The answer about the plan on show. It is asked for again after each new plan, and the last answer about the same work
 * stays meanwhile. `question` must keep its identity.
 */
export function useAnswer<Value>(question: Question<Value>): Answer<Value> {
  const shown = useResults((results) => results.shown);
  const opening = useWork((state) => state.opening);
  const [last, setLast] = useState<{ readonly opening: unknown; readonly answer: Answer<Value> }>();
  useEffect(() => {
    if (!shown) return undefined;
    let wanted = true;
    const set = (answer: Answer<Value>): void => {
      if (wanted) setLast({ opening, answer });
    };
    // By the question's turn, a newer plan may have asked it again.
    ask(async (api, scenario) => wanted && set({ status: "ready", value: await question(api, scenario) })).catch(
      (cause: unknown) => set({ status: "failed", message: messageOf(cause) }),
    );
    return () => void (wanted = false);
  }, [question, shown, opening]);
  return last?.opening === opening ? last.answer : WAITING;
}
