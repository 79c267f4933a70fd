export type * from "./plan.ts";
export * from "./planning.ts";
export { stateKey } from "./store.ts";
