// Not part of plans/index.ts, so that it is loaded only where text is read.
export type { PrintedChange } from "./change.ts";
export * from "./clean.ts";
export type { ReportedError, ReportedLoss } from "./errors.ts";
export * from "./line.ts";
export * from "./output.ts";
export type { TypeOf } from "./preview.ts";
