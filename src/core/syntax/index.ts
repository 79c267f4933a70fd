export type * from "./tree.ts";
export * from "./walk.ts";
