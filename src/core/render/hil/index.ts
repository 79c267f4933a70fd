export { renderHilPlan } from "./plan.ts";
