export type * from "./options.ts";
export * from "./plan.ts";
export type * from "./outline.ts";
