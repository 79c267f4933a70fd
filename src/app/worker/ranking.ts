// A module of its own, so that showing a report does not load the rest of triage.
export { rankedFindings } from "../../core/triage/index.ts";
