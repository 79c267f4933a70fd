export * from "./items.ts";
export * from "./parse.ts";
