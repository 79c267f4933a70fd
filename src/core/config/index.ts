export * from "./address.ts";
export type * from "./module.ts";
export * from "./reference.ts";
