import { useState } from "react";
import { useResults } from "./results.ts";

/** Whether the first plan and its findings are in. What is not needed for them, Monaco above all, loads only then. */
export function useAnswered(): boolean {
  const answered = useResults(({ explained, failure }) => explained !== undefined || failure !== undefined);
  const [ever, setEver] = useState(answered);
  if (answered && !ever) setEver(true);
  return ever;
}
