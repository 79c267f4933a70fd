// Not part of plans/index.ts, so that it is loaded only where a real plan is read.
export { HOW_TO_MAKE, looksLikeJson, UnreadablePlan } from "./document.ts";
export * from "./read.ts";
