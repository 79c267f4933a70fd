export { resolveBlocks, type LabelsOf } from "./json/body.ts";
export { isIdentifier } from "./native/scanner.ts";
export * from "./parse.ts";
export * from "./static.ts";
export type * from "./tree.ts";
export * from "./walk.ts";
