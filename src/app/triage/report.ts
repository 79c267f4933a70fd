import { openWork } from "../drafts/navigation.ts";
import { looksLikePlan } from "../../core/light.ts";
import { showRealPlan } from "../files/real-plan.ts";
import { startJob } from "../store/jobs.ts";
import { mergeChange } from "../store/merge.ts";
import { notify } from "../store/notices.ts";
import { askQuickly } from "../store/results.ts";
import { updateWork, useWork, type Work } from "../store/work.ts";

async function read(text: string, undone: readonly string[] = []): Promise<Work> {
  const { scenario, repairs } = await startJob((api) => api.triaging.readReport(text, undone)).result;
  return { scenario, repairs, picked: [] };
}

export async function openReport(text: string): Promise<void> {
  if (looksLikePlan(text)) return showRealPlan(text);
  openWork(await read(text), { saved: true });
}

/** A report that was pasted into the editor opens as work of its own, and `before` gets its text back. */
export async function openIfReport(text: string, before: Work): Promise<void> {
  const { work: pasted } = useWork.getState();
  if (!(await askQuickly((api) => api.triaging.isReport(text)))) return;
  const report = await read(text);
  if (pasted !== useWork.getState().work) return;
  updateWork(before);
  openWork(report, { saved: true });
  const action = { label: "Keep it as plain text", run: () => openWork(pasted, { saved: true }) };
  notify({
    id: "undo",
    text: "That looked like a report, so whyplan took the configuration and versions from it.",
    action,
  });
}

/** Reads the report with and without the repair, and makes that difference in the work as it is now. */
export async function toggleRepair(id: string): Promise<void> {
  const { work, opening } = useWork.getState();
  const {
    scenario: { reported = "" },
    repairs = [],
  } = work;
  const before = repairs.flatMap((repair) => (repair.undone ? repair.id : []));
  const undoes = !before.includes(id);
  const old = await read(reported, before);
  const toggled = await read(reported, undoes ? [...before, id] : before.filter((other) => other !== id));
  if (useWork.getState().opening === opening)
    mergeChange(old.scenario, toggled.scenario, `The repair was ${undoes ? "undone" : "made again"}.`, {
      repairs: toggled.repairs,
    });
}
