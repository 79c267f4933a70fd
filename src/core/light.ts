// The entry for code that shows results without simulating, such as the page's main thread.
export { cleanText, LIMITS, positionAt } from "./base/index.ts";
export type { Assumption, Diagnostic, Evidence, Path, Position, Range } from "./base/index.ts";
export type { Edit, Finding, FindingKind, Fix, Layer } from "./explain/finding.ts";
export type { Column, Frame, Item, Step, Story } from "./explain/step.ts";
export { stepText } from "./explain/step-text.ts";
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
export { applyEdits, applyFix } from "./simulate/apply-fix.ts";
export { decodeLink, encodeLink, linkUrl, type DecodedLink, type Link } from "./simulate/link.ts";
export type * from "./simulate/result.ts";
export { SCENARIO } from "./simulate/scenario-shape.ts";
export { hasCode, isConfigurationFile, isPulumi, STATE_FILE, type Scenario } from "./simulate/scenario.ts";
export { findSecrets } from "./triage/export/secrets.ts";
export type * from "./triage/results.ts";
export { looksLikeReport } from "./triage/text/looks.ts";
