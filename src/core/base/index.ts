export * from "./assumption.ts";
export * from "./diagnostic.ts";
export * from "./group.ts";
export * from "./limits.ts";
export * from "./path.ts";
export * from "./range.ts";
export * from "./text.ts";
export * from "./work.ts";
