export * from "./causes.ts";
export { parseInteger } from "./convert.ts";
export * from "./failure.ts";
export type * from "./scope.ts";
export * from "./raw.ts";
