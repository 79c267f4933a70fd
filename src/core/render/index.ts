export { renderApplied } from "./applied.ts";
export { formatValue } from "./console.ts";
export { renderDiagnostics, type Printing } from "./diagnostics.ts";
export * from "./line.ts";
export { SENSITIVE, UNKNOWN } from "./notes.ts";
export { renderPlanJson } from "./plan-json.ts";
export { renderPlan } from "./plan.ts";
export { valueSpan } from "./sheet.ts";
