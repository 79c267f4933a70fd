import { useMemo, type ReactNode } from "react";
import { cleanText, type Line } from "../../core/light.ts";
import { useResults, useStale } from "../store/results.ts";
import { showWhy, useSteps } from "../store/steps.ts";
import { linesOf, PAGE_LINES, textPrintout, type Printout } from "../worker/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";

export function PlanView(): ReactNode {
  const shown = useResults((results) => results.shown);
  const failed = useResults((results) => results.failure !== undefined);
  const stale = useStale();
  const reveal = useStoryLine(shown?.printout);
  // A report that holds only output has no plan but its own.
  const reported = shown && Object.keys(shown.scenario.files).length === 0 ? shown.scenario.reported : undefined;
  const pasted = useMemo(() => reported && textPrintout(cleanText(reported)), [reported]);
  if (!shown) return failed ? null : <p className="empty">Planning…</p>;
  if (pasted) return <PrintoutView label="The report" wrapping printout={pasted} />;
  return (
    <PrintoutView
      label="Plan"
      printout={shown.printout}
      wrapping={shown.outcome === "errors" || shown.outcome === "refused"}
      stale={stale}
      reveal={reveal}
      onAsk={(line) => showWhy(line, "plan")}
    />
  );
}

/** The line that prints the argument which the steps are about. */
function useStoryLine(printout: Printout | undefined): number | undefined {
  const story = useSteps(({ story, subject }) => (subject && "line" in subject ? undefined : story));
  const [address, attribute] = [story?.address, story?.attribute];
  return useMemo(() => {
    if (!printout || !address) return undefined;
    const name = attribute?.split(/[.[]/)[0];
    const prints = (line: Line): boolean => line.address === address && line.path?.[0] === name;
    for (const [number, page] of printout.pages.entries()) {
      const index = page.includes(JSON.stringify(address)) ? linesOf(page).findIndex(prints) : -1;
      if (index !== -1) return number * PAGE_LINES + index;
    }
    return undefined;
  }, [printout, address, attribute]);
}
