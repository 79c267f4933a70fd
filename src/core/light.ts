// The entry for code that shows results without simulating, such as the page's main thread.
export { cleanText, withLineEndsOf, LIMITS, positionAt } from "./base/index.ts";
export type { Assumption, Diagnostic, Evidence, Path, Position, Range } from "./base/index.ts";
export { variableFiles } from "./config/folders.ts";
export type * from "./explain/index.ts";
export type * from "./disclose/disclosure.ts";
export { escapeMarkup, iframeSnippet, markdownLink } from "./disclose/formats.ts";
export { withheldSummary } from "./disclose/summary.ts";
export { stepText } from "./explain/step-text.ts";
export type { Drift, PlanOptions } from "./plans/index.ts";
export { looksLikePlan } from "./plans/looks-like-plan.ts";
export type { CloudSettings } from "./providers/index.ts";
export {
  compareVersions,
  NEWEST_RELEASE,
  normalVersion,
  notableReleases,
  RECORDED_RELEASES,
  releaseId,
} from "./releases/index.ts";
export { joinLines, lineText, type Line, type Span } from "./render/line.ts";
export { applyEdits, applyFix } from "./session/apply-fix.ts";
export {
  decodeLink,
  decodeLinkWith,
  encodeLink,
  linkUrl,
  type DecodedLink,
  type Link,
  type LinkStep,
} from "./session/link.ts";
export type * from "./session/result.ts";
export { SCENARIO } from "./session/scenario-shape.ts";
export { hasCode, isConfigurationFile, isPulumi, STATE_FILE, type Scenario } from "./session/scenario.ts";
export type * from "./triage/results.ts";
export { looksLikeReport } from "./triage/text/looks.ts";
export { axesFor } from "./triage/versions/axes.ts";
