// The package's `whyplan/triage` entry. Each name here is listed in docs/command.md, and keeps working in later releases.
export { answer, compareReleases, downloadZip, minimise, readReport, reply, sweep } from "./index.ts";
export type { MinimiseOptions, ReadOptions, ReplyOptions, SweepOptions } from "./index.ts";
export type * from "./results.ts";
