import { create } from "zustand";
import { useResults } from "../store/results.ts";
import { useView } from "../store/view.ts";

/** What late-parts.ts exports, once it has arrived. */
export const useLate = create<typeof import("./late-parts.ts") | undefined>(() => undefined);

let asked = false;

function fetchParts(): void {
  if (asked) return;
  asked = true;
  // deployment.ts tells the user of a failure.
  import("./late-parts.ts").then(useLate.setState, () => {});
}

/** They follow the first plan or its failure, unless the user wants one sooner. */
export function scheduleLateParts(): void {
  useResults.subscribe(({ shown, failure }) => (shown ?? failure) && fetchParts());
  useView.subscribe(({ dialog, output }) => (dialog ?? output !== "plan") && fetchParts());
}
