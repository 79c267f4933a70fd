import { existsSync, readFileSync } from "node:fs";
import { readCases } from "../../../src/core/config/mistakes.testing.ts";
import type { PlanOptions } from "../../../src/core/plans/index.ts";

export const RUNS = new URL("../../../e2e/recordings/runs/", import.meta.url);

/** One `terraform plan` with flags, perhaps after an apply. docs/planning.md describes the file. */
export interface RunCase {
  readonly files: ReadonlyMap<string, string>;
  /** What is applied first, to make the state. */
  readonly before: ReadonlyMap<string, string>;
  readonly options: PlanOptions;
  /** Shell commands that change the real objects in the way that `options.drift` says. */
  readonly outside: string;
  /** Undefined if the case is for every release that is recorded. */
  readonly releases?: readonly string[];
}

/** What a real release did. */
export interface RecordedRun {
  readonly state?: string;
  readonly text: string;
  /** What `terraform show -json` gave for the saved plan. */
  readonly json?: string;
  /** The resource instances and outputs in the state once the plan was applied. */
  readonly left?: readonly string[];
}

export function readRunCases(suite: string): Map<string, RunCase> {
  const cases = new Map<string, RunCase>();
  let shared = new Map<string, string>();
  for (const [name, texts] of readCases(new URL(`${suite}.txt`, RUNS))) {
    const all = [...texts].filter(([, text]) => text.trim() !== "");
    const own = new Map(all.filter(([path]) => path.includes(".") && !path.startsWith("before/")));
    shared = own.size > 0 ? own : shared;
    const earlier = all.filter(([path]) => path.startsWith("before/"));
    const changed = earlier.map(([path, text]) => [path.slice("before/".length), text] as const);
    cases.set(name, {
      files: shared,
      before: new Map(texts.has("applied") || changed.length > 0 ? [...shared, ...changed] : []),
      options: JSON.parse(texts.get("options") ?? "{}") as PlanOptions,
      outside: texts.get("outside") ?? "",
      releases: texts.get("releases")?.trim().split(/\s+/),
    });
  }
  return cases;
}

export function recordingOf(suite: string, release: string): URL {
  return new URL(`${suite}/${release}.json`, RUNS);
}

export function readRecording(suite: string, release: string): Record<string, RecordedRun> {
  const url = recordingOf(suite, release);
  return existsSync(url) ? (JSON.parse(readFileSync(url, "utf8")) as Record<string, RecordedRun>) : {};
}

/** The providers that the cases may use. */
export function providersFor(suite: string): Record<string, string> {
  if (suite.endsWith("aws")) return { aws: "6.46.0" };
  return suite.endsWith("0.11") ? { null: "2.0.0" } : { null: "3.3.0", local: "2.9.0" };
}

/** The addresses of the managed objects and the outputs in a state of format 3 or 4. */
export function addressesIn(state: string): string[] {
  interface Resource {
    module?: string;
    mode: string;
    type: string;
    name: string;
    instances: { index_key?: unknown }[];
  }
  const json = JSON.parse(state) as { resources?: Resource[]; outputs?: object; modules?: { resources: object }[] };
  const objects = (json.resources ?? []).flatMap(({ module = "", mode, type, name, instances }) =>
    mode === "managed" ? instances.map(({ index_key: key }) => [module, type, name, key].join(" ").trim()) : [],
  );
  const flat = (json.modules ?? []).flatMap(({ resources }) => Object.keys(resources));
  return [...objects, ...flat, ...Object.keys(json.outputs ?? {}).map((name) => `output ${name}`)].sort();
}
