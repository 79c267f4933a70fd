export type * from "./change.ts";
export * from "./find.ts";
export type { Edit, Finding, FindingKind, Fix, Layer } from "./finding.ts";
export type * from "./history.ts";
export { withoutKeys } from "./read/address.ts";
export * from "./step-text.ts";
export type * from "./step.ts";
export { describeUnknown } from "./stories/unknown.ts";
export * from "./tell.ts";
