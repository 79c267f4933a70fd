export type * from "./options.ts";
export * from "./plan.ts";
