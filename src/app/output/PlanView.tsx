import { useMemo, type ReactNode } from "react";
import { cleanText, type Line } from "../../core/light.ts";
import { useResults, useStale } from "../store/results.ts";
import { useSteps } from "../store/steps.ts";
import { bareReport } from "../store/work.ts";
import { textPrintout } from "../worker/printout.ts";
import { PrintoutView } from "./PrintoutView.tsx";

interface Props {
  readonly onAsk?: (line: Line, which: "plan") => void;
}

export function PlanView({ onAsk }: Props): ReactNode {
  const shown = useResults((results) => results.shown);
  const failed = useResults((results) => results.failure !== undefined);
  const stale = useStale();
  const reveal = useSteps(({ story }) => story?.line);
  const reported = shown && bareReport(shown.scenario);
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
      onAsk={(line) => onAsk?.(line, "plan")}
    />
  );
}
