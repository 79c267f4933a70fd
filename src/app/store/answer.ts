import { useEffect, useState } from "react";
import type { Question } from "../worker/connection.ts";
import { messageOf } from "./notices.ts";
import { ask, useResults } from "./results.ts";

export type Answer<Value> =
  | { readonly status: "waiting" }
  | { readonly status: "ready"; readonly value: Value }
  | { readonly status: "failed"; readonly message: string };

/** Asks again after each new plan, and keeps the last answer meanwhile. `question` must keep its identity. */
export function useAnswer<Value>(question: Question<Value>): Answer<Value> {
  const shown = useResults((results) => results.shown);
  const [answer, setAnswer] = useState<Answer<Value>>({ status: "waiting" });
  useEffect(() => {
    if (!shown) return undefined;
    let wanted = true;
    // By the question's turn, a newer plan may have asked it again.
    ask(async (api) => {
      if (!wanted) return;
      const value = await question(api);
      if (wanted) setAnswer({ status: "ready", value });
    }).catch((cause: unknown) => wanted && setAnswer({ status: "failed", message: messageOf(cause) }));
    return () => void (wanted = false);
  }, [question, shown]);
  return answer;
}
