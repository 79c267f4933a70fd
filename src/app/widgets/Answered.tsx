import type { ReactNode } from "react";
import type { Answer } from "../store/answer.ts";

interface Props<Value> {
  readonly answer: Answer<Value | undefined>;
  /** What to say if the answer is that there is none. */
  readonly absent?: string;
  readonly children: (value: Value) => ReactNode;
}

export function Answered<Value>({ answer, absent, children }: Props<Value>): ReactNode {
  if (answer.status === "waiting") return <p className="empty">Working…</p>;
  if (answer.status === "failed") return <p className="empty error-text">{answer.message}</p>;
  return answer.value === undefined ? <p className="empty">{absent}</p> : children(answer.value);
}
