export { LimitExceeded } from "./base/index.ts";
export { functionNames, loadFunctionDocs } from "./functions/index.ts";
export * from "./light.ts";
export { Release } from "./releases/index.ts";
export * from "./schema/index.ts";
export {
  load,
  loadOnce,
  Memory,
  moduleFolders,
  needs,
  openSession,
  PlanSession,
  run,
  simulate,
} from "./simulate/index.ts";
export type { Loaded, Loader, Needs, Options, Result, Session, SimulateOptions } from "./simulate/index.ts";
export { formatType } from "./values/index.ts";
