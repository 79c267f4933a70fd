/** What the harvest uses of the core: the format of public/schemas, and where each part of it goes. */
export type * from "./schema/behaviour.ts";
export * from "./schema/files.ts";
export * from "./schema/format.ts";
export * from "./schema/nearest.ts";
export type { Mode, SchemaMode } from "./schema/block.ts";
export type * from "./schema/validator.ts";
// What a probed validator is held against is the very code that will run it.
export { meets, titleFields, titleWith } from "./providers/validate/value-tests.ts";
