import { create } from "zustand";
import { withheldSummary, type StepName } from "../../core/light.ts";
import type { Minimised } from "../../core/triage/index.ts";
import { startJob } from "../store/jobs.ts";
import { changeWork, currentScenario, useWork } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { notifyAboutWork } from "./notice.ts";

/** Kept outside the Triage view, so that minimising goes on while another tab is shown. */
export const useMinimising = create<{ readonly progress?: number; readonly wanted: boolean }>(() => ({
  wanted: false,
}));

export function stopMinimising(): void {
  useMinimising.setState({ wanted: false });
}

export async function minimise(finding: StepName, anonymise: boolean): Promise<void> {
  const { work, opening } = useWork.getState();
  const isOpen = (): boolean => useWork.getState().opening === opening;
  useMinimising.setState({ progress: 0, wanted: true });
  const result = await startJob(
    (api, report) => api.triaging.minimise(work.scenario, finding, anonymise, report),
    (done, total) => {
      useMinimising.setState({ progress: done / Math.max(1, total) });
      return useMinimising.getState().wanted && isOpen();
    },
  ).result.finally(() => useMinimising.setState({ progress: undefined }));
  if (!isOpen()) return;
  if (work.scenario === currentScenario())
    changeWork({ scenario: result.scenario, repairs: undefined }, describe(result));
  else notifyAboutWork({ id: "minimise", text: "The scenario was edited meanwhile, so it was not minimised." });
}

function describe({ linesBefore, linesAfter, replaced, kept, cancelled, withheld }: Minimised): string {
  const sentences = [
    `${cancelled ? "Stopped early, after cutting" : "Cut"} ${counted(linesBefore, "line")} to ${linesAfter}.`,
    withheldSummary({ withheld, differences: [] }),
    replaced > 0 && `Replaced ${counted(replaced, "name")} or values.`,
    kept.length > 0 && `The finding needs these, so they stayed: ${kept.join(", ")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
