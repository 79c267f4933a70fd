import type { Assumption, FileRequest } from "../base/index.ts";
import { Schemas } from "../schema/index.ts";
import type { EngineInput, Requirements } from "./engine.ts";
import { checkInputSize } from "./input-size.ts";
import { releaseOf, type Loaded } from "./load.ts";
import type { Memory } from "./memory.ts";
import { resolveProviders } from "./releases.ts";
import type { Releases } from "./result.ts";
import { filesOf, isPulumi, type Scenario } from "./scenario.ts";

export interface Options {
  /** A required variable without a value is Terraform's error (the default), or gets a stand-in. */
  readonly missingVariables?: "error" | "stand-in";
  /** Give the same one to each `load` and session of a series of edits. */
  readonly memory?: Memory;
  /** Hears what the file functions ask for. */
  readonly onFileRequest?: (request: FileRequest) => void;
}

/** A scenario as an engine takes it. */
export interface Setting {
  readonly input: EngineInput;
  readonly requirements: Requirements;
  readonly releases: Releases;
  /** What choosing these releases assumed. */
  readonly assumptions: readonly Assumption[];
}

function mapOf(record: Readonly<Record<string, string>> = {}): Map<string, string> {
  return new Map(Object.entries(record));
}

export function settle(scenario: Scenario, loaded: Loaded, options: Options): Setting {
  const files = filesOf(scenario, options.onFileRequest, loaded.parsedFiles);
  if (options.memory) options.memory.parsedFiles = loaded.parsedFiles;
  checkInputSize(files);
  const release = releaseOf(scenario, files);
  const schemas = new Schemas(loaded.schemas, scenario.schemas);
  const requirements = loaded.engine.requirements(files, release, loaded.schemas, scenario);
  const providers = resolveProviders(mapOf(scenario.providers), requirements, release, schemas);
  const tool = isPulumi(scenario) ? "pulumi" : "terraform";
  const unrecorded = tool === "terraform" ? release.assumption() : undefined;
  return {
    input: {
      files,
      release,
      providers: new Map([...providers.releases, ...(loaded.engine.wrapped?.(providers.releases) ?? [])]),
      schemas,
      fetched: loaded.schemas,
      variables: mapOf(scenario.variables),
      standIns: mapOf(scenario.standIns),
      missingVariables: options.missingVariables ?? "error",
      cloud: scenario.cloud ?? {},
      options: scenario,
      libraries: loaded.libraries,
      providerParts: loaded.providerParts,
    },
    requirements,
    releases: { tool, terraform: release.id, providers: Object.fromEntries(providers.releases) },
    assumptions: [...(unrecorded ? [unrecorded] : []), ...providers.assumptions],
  };
}
