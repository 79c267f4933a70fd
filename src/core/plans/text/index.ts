// Not part of plans/index.ts, so that it is loaded only where text is read.
export { readAddress } from "./address.ts";
export * from "./clean.ts";
export type { PrintedError } from "./errors.ts";
export * from "./line.ts";
export * from "./output.ts";
export type { TypeOf } from "./preview.ts";
