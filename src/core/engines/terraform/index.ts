export type * from "./events.ts";
export type { PlanInput } from "./input.ts";
export { planConfiguration, type Planned } from "./planning.ts";
export { payForInstance, payForOutput } from "./resource/cost.ts";
export { proposedNew } from "./resource/proposed.ts";
export { plausible } from "./stand-in/plausible.ts";
export { Shape } from "./stand-in/shape.ts";
export { noteUses } from "./stand-in/body-uses.ts";
export { follow, type Reader } from "./stand-in/uses.ts";
