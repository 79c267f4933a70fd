export { complete } from "./complete.ts";
export { describeAt } from "./describe.ts";
