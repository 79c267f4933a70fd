import type { ClipboardEvent } from "react";
import { looksLikePlan, isConfigurationFile } from "../../core/light.ts";
import { reportFailure } from "../store/notices.ts";
import { settle, useResults } from "../store/results.ts";
import { editFile, updateWork, useWork, type Work } from "../store/work.ts";

const SHORTEST_REPORT = 40;

/** What both editors do with an edit. `inserted` is the part that was just typed or pasted. */
export function handleTyping(file: string, text: string, inserted: string): void {
  const { work: before } = useWork.getState();
  editFile(file, text);
  if (inserted.length < SHORTEST_REPORT || !isConfigurationFile(file)) return;
  if (looksLikePlan(inserted)) takePlan(inserted, before);
  else checkForReport(inserted, before).catch(reportFailure("The pasted text could not be read as a report."));
}

/** A plan may be many megabytes on one line, so it does not go through the editor. */
export function handlePaste(file: string, event: ClipboardEvent): void {
  const text = event.clipboardData.getData("text");
  if (!isConfigurationFile(file) || !looksLikePlan(text)) return;
  event.preventDefault();
  event.stopPropagation();
  takePlan(text);
}

/** `before` is the work as it was until the plan was typed into it. */
function takePlan(plan: string, before?: Work): void {
  const { work } = useWork.getState();
  import("../files/real-plan.ts")
    .then(({ showRealPlan }) => {
      if (before && work === useWork.getState().work) updateWork(before, "Took the plan out of the file");
      showRealPlan(plan);
    })
    .catch(reportFailure("The plan could not be read."));
}

/** Only a text that fails to load is worth fetching the report reader for. */
async function checkForReport(pasted: string, before: Work): Promise<void> {
  await settle();
  if (useResults.getState().latest?.failedIn !== "load") return;
  await (await import("../triage/report.ts")).openIfReport(pasted, before);
}
