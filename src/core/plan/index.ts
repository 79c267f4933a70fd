export * from "./address.ts";
export type * from "./events.ts";
export type { PlanInput } from "./input.ts";
export type * from "./plan.ts";
export { planConfiguration, type Planned } from "./planning.ts";
export { typesInState } from "./state/read.ts";
