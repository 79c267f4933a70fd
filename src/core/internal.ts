// The entry for the page's workers and the command. Nothing here is promised to other programs: see index.ts.
export { LimitExceeded } from "./base/index.ts";
export { joinFolders } from "./config/index.ts";
export { loadRules, loadStepper, loadTelling, type Rulebook } from "./explain/index.ts";
export { functionNames, loadFunctionDocs } from "./functions/index.ts";
export * from "./light.ts";
export { Release } from "./releases/index.ts";
export { formatValue } from "./render/index.ts";
export * from "./schema/index.ts";
export * from "./session/index.ts";
export { formatType } from "./values/index.ts";
