import { LimitExceeded, ParsedFiles, type Files } from "../base/index.ts";
import { librariesNeeded, loadLibraries, type Libraries, type LibraryName } from "../functions/index.ts";
import { loadProviderParts, providerPartsNeeded, type ProviderParts } from "../providers/index.ts";
import { Release, releaseId } from "../releases/index.ts";
import { CATALOG_FILE, schemaFiles } from "../schema/index.ts";
import type { Engine } from "./engine.ts";
import { checkInputSize } from "./input-size.ts";
import type { Memory } from "./memory.ts";
import type { RealPlan } from "./real-plan.ts";
import { defaultRelease } from "./releases.ts";
import { filesOf, isPulumi, STATE_FILE, type Scenario } from "./scenario.ts";
import { terraformEngine, requirementsOfFiles } from "./terraform-engine.ts";

/** Gives the parsed JSON of a file of the schema folder, such as `aws/12.json`. */
export type Loader = (path: string) => Promise<unknown>;

const ENGINES = {
  hcl2: async (): Promise<Engine> => terraformEngine,
  terraform011: async (): Promise<Engine> => (await import("./terraform011-engine.ts")).terraform011Engine,
  pulumi: async (): Promise<Engine> => (await import("./pulumi-engine.ts")).pulumiEngine,
};

export type EngineName = keyof typeof ENGINES;

export interface Needs {
  readonly engine: EngineName;
  readonly libraries: readonly LibraryName[];
  readonly providerParts: readonly string[];
  /** Paths for a `Loader`. Only the engine can list them, and what it reads in one may call for more. */
  readonly schemas: readonly string[];
}

/** What `simulate` cannot fetch by itself, since it is synchronous. */
export interface Loaded {
  readonly engine: Engine;
  readonly libraries: Libraries;
  readonly providerParts: ProviderParts;
  readonly schemas: ReadonlyMap<string, unknown>;
  /** Loading has parsed the files to see what they need, so planning need not. */
  readonly parsedFiles: ParsedFiles;
  /** What `scenario.plan` holds. All else is then loaded for the folder beside it. */
  readonly real?: RealPlan;
}

export interface LoadOptions {
  /** One that will be evaluated in the session, and may need libraries of its own. */
  readonly expression?: string;
  readonly memory?: Memory;
}

/** For what must go on whatever the input: planning the same input then refuses it, and names the limit. */
function withinLimits<Result>(files: Files, compute: () => Result): Result | undefined {
  try {
    checkInputSize(files);
    return compute();
  } catch (problem) {
    if (problem instanceof LimitExceeded) return undefined;
    throw problem;
  }
}

export function releaseOf(scenario: Scenario, files: Files = filesOf(scenario)): Release {
  const picked = releaseId(scenario.terraform ?? "");
  return picked
    ? new Release(picked)
    : defaultRelease(withinLimits(files, () => requirementsOfFiles(files, new Release()).requiredVersions) ?? []);
}

/** What must be loaded for a scenario, and for an expression that is to be evaluated in it. */
export function needs(scenario: Scenario, loaded?: Partial<Loaded>, expression: string = ""): Needs {
  const files = filesOf(scenario, undefined, loaded?.parsedFiles);
  const release = releaseOf(scenario, files);
  const name = isPulumi(scenario) ? "pulumi" : release.does("language");
  const engine = name === "hcl2" ? terraformEngine : loaded?.engine;
  const required = withinLimits(files, () =>
    engine?.requirements(files, release, loaded?.schemas ?? new Map(), scenario),
  );
  const readable = [...files].flatMap(([path, text]) => (path === STATE_FILE ? [] : [text]));
  const drifted = (scenario.drift ?? []).flatMap(({ attributes }) => Object.values(attributes ?? {}));
  const texts = [...readable, ...Object.values(scenario.standIns ?? {}), ...drifted, expression];
  return {
    engine: name,
    libraries: [...new Set(texts.flatMap((text) => librariesNeeded(text)))],
    providerParts: providerPartsNeeded(required?.types ?? []),
    schemas: required
      ? [...schemaFiles(required.types, [...required.constraints.keys()]), ...(required.files ?? [])]
      : [CATALOG_FILE],
  };
}

const fetched = new WeakMap<Loader, Map<string, Promise<unknown>>>();

/** Each file is asked of a loader once, unless that fails. */
export function loadOnce(loader: Loader, path: string): Promise<unknown> {
  const files = fetched.get(loader) ?? new Map<string, Promise<unknown>>();
  fetched.set(loader, files);
  let file = files.get(path);
  if (!file) {
    files.set(path, (file = loader(path)));
    file.catch(() => files.delete(path));
  }
  return file;
}

export async function load(
  scenario: Scenario,
  loader: Loader,
  { expression, memory }: LoadOptions = {},
): Promise<Loaded> {
  if (scenario.plan !== undefined) {
    const real = (await import("./real-plan.ts")).readRealPlan(scenario);
    return { ...(await load(real.folder, loader, { expression, memory })), real };
  }
  const parsedFiles = new ParsedFiles(memory?.parsedFiles);
  const first = needs(scenario, { parsedFiles }, expression);
  const schemas = new Map<string, unknown>();
  const fetchAll = (paths: readonly string[]): Promise<unknown> =>
    Promise.all(paths.map(async (path) => schemas.set(path, await loadOnce(loader, path))));
  const [engine, libraries, firstParts] = await Promise.all([
    ENGINES[first.engine](),
    loadLibraries(first.libraries),
    loadProviderParts(first.providerParts),
    fetchAll(first.schemas),
  ]);
  // The usual engine is always there, so its first answer is its last.
  if (engine === terraformEngine) return { engine, libraries, providerParts: firstParts, schemas, parsedFiles };
  for (;;) {
    const next = needs(scenario, { engine, schemas, parsedFiles });
    const missing = next.schemas.filter((path) => !schemas.has(path));
    if (missing.length === 0)
      return { engine, libraries, providerParts: await loadProviderParts(next.providerParts), schemas, parsedFiles };
    await fetchAll(missing);
  }
}
