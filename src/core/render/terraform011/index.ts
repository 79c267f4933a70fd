export { renderPlan011 } from "./plan.ts";
