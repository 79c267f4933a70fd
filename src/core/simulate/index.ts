export * from "./apply-fix.ts";
export * from "./link.ts";
export { load, loadOnce, needs, releaseOf, type Loaded, type Loader, type Needs } from "./load.ts";
export * from "./module-folders.ts";
export type * from "./result.ts";
export * from "./scenario.ts";
export * from "./session.ts";
export type { Options } from "./setting.ts";
export * from "./simulate.ts";
