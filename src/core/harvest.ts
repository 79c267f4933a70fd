/** What the harvest uses of the core: the format of public/schemas, and where each part of it goes. */
export type * from "./schema/behaviour.ts";
export * from "./schema/files.ts";
export * from "./schema/format.ts";
export * from "./schema/nearest.ts";
export type { Mode } from "./schema/block.ts";
