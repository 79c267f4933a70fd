// The package's `whyplan` entry. Each name here is listed in docs/command.md, and keeps working in later releases.
export type { Assumption, Diagnostic, Path, Range } from "./base/index.ts";
export { disclose, type DiscloseOptions, type Disclosure, type Withheld } from "./disclose/index.ts";
export type { Cause, Edit, Finding, FindingKind, Fix, Step, Story } from "./explain/index.ts";
export { joinLines, type Line } from "./render/index.ts";
export {
  bodyOf,
  CATALOG_FILE,
  changesFile,
  describeMember,
  historyOf,
  isNestedBlock,
  memberAt,
  memberOf,
  membersOf,
  namesFile,
  readUserSchemas,
  schemaFiles,
  Schemas,
  shapeChanges,
  shapeOf,
  typeNames,
} from "./schema/index.ts";
export { decodeLink, encodeLink, linkUrl, load, Memory, needs, openSession, run, simulate } from "./session/index.ts";
export type {
  ApplyResult,
  ConsoleAnswer,
  DecodedLink,
  Explanation,
  Hover,
  Link,
  Loaded,
  Loader,
  Needs,
  Options,
  PlanResult,
  Releases,
  Result,
  Scenario,
  Session,
  SimulateOptions,
  StepName,
} from "./session/index.ts";
