import { isConfigurationFile } from "../../core/light.ts";
import { reportFailure } from "../store/notices.ts";
import { settle, useResults } from "../store/results.ts";
import { editFile, useWork, type Work } from "../store/work.ts";

const SHORTEST_REPORT = 40;

/** What both editors do with an edit. `inserted` is the part that was just typed or pasted. */
export function handleTyping(file: string, text: string, inserted: string): void {
  const { work: before } = useWork.getState();
  editFile(file, text);
  if (inserted.length < SHORTEST_REPORT || !isConfigurationFile(file)) return;
  checkForReport(inserted, before).catch(reportFailure("The pasted text could not be read as a report."));
}

/** Only a text that fails to load is worth fetching the report reader for. */
async function checkForReport(pasted: string, before: Work): Promise<void> {
  await settle();
  if (useResults.getState().latest?.failedIn !== "load") return;
  await (await import("../triage/report.ts")).openIfReport(pasted, before);
}
