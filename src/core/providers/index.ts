export { builtInSchema } from "./built-in.ts";
export * from "./create.ts";
export type * from "./events.ts";
export * from "./order.ts";
export type * from "./provider.ts";
export { loadProviderParts, providerPartsNeeded, type ProviderParts } from "./models.ts";
