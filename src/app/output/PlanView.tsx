import { useMemo, type ReactNode } from "react";
import { cleanText } from "../../core/light.ts";
import { useResults, useStale } from "../store/results.ts";
import { useChosenLine, useSteps } from "../store/steps.ts";
import { bareReport } from "../store/work.ts";
import { textPrintout, type Printout } from "../../views/printout.ts";
import type { SeenLine } from "../../views/stories.ts";
import { PrintoutView } from "./PrintoutView.tsx";

interface Props {
  readonly onAsk?: (line: SeenLine) => void;
  /** Shown in place of the whole plan. */
  readonly part?: Printout;
}

export function PlanView({ onAsk, part }: Props): ReactNode {
  const shown = useResults((results) => results.shown);
  const failed = useResults((results) => results.failure !== undefined);
  const stale = useStale();
  const chosen = useChosenLine("plan");
  const reveal = useSteps(({ story }) => story?.line);
  const reported = shown && bareReport(shown.scenario);
  const pasted = useMemo(() => reported && textPrintout(cleanText(reported)), [reported]);
  if (!shown) return failed ? null : <p className="empty">Planning…</p>;
  if (pasted) return <PrintoutView label="The report" printout={pasted} />;
  return (
    <PrintoutView
      label="Plan"
      printout={part ?? shown.printout}
      stale={stale}
      chosen={chosen}
      reveal={reveal}
      onAsk={(line, number) => onAsk?.({ printout: "plan", line, number })}
    />
  );
}
