export * from "./body/index.ts";
export * from "./expression/index.ts";
