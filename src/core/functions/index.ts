export * from "./host.ts";
export * from "./libraries.ts";
