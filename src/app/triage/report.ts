import { openWork } from "../drafts/navigation.ts";
import { looksLikePlan } from "../files/looks-like-plan.ts";
import { showRealPlan } from "../files/real-plan.ts";
import { startJob } from "../store/jobs.ts";
import { notify } from "../store/notices.ts";
import { askQuickly } from "../store/results.ts";
import { changeWork, updateWork, useWork, type Work } from "../store/work.ts";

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

/** Reads the report again, so it also takes back any edits since. */
export async function toggleRepair(id: string): Promise<void> {
  const { scenario, repairs = [] } = useWork.getState().work;
  const undone = repairs.filter((repair) => repair.undone !== (repair.id === id)).map((repair) => repair.id);
  changeWork(
    await read(scenario.reported ?? "", undone),
    `The report was read again, ${undone.includes(id) ? "without" : "with"} that repair.`,
  );
}
