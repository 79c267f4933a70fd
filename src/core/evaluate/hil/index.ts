export { parseInteger } from "./convert.ts";
export * from "./failure.ts";
export type { HilScope, Reading } from "./interpolate.ts";
export * from "./raw.ts";
export * from "./summary.ts";
