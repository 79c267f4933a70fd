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
import { mayComputeSources, requirementsOfFiles, withStoredTypes } from "./requirements.ts";
import { filesOf, isPulumi, STATE_FILE, type Scenario } from "./scenario.ts";

/** Gives the parsed JSON of a file of the schema folder, such as `aws/12.json`. */
export type Loader = (path: string) => Promise<unknown>;

/** The blocks that have one, and the "resources" of a state. */
const MAY_HAVE_PROVIDER = /\b(?:(?:resource|provider)s?|data|ephemeral|action|import|removed)\b/;

const ENGINES = {
  async hcl2({ files }: Scenario, { lean }: LoadOptions): Promise<Engine> {
    const hasOnlyValues = lean && !Object.values(files).some((text) => MAY_HAVE_PROVIDER.test(text));
    const [{ terraformEngine }, json, providers] = await Promise.all([
      import("./terraform-engine.ts"),
      lean ? undefined : import("./write-json.ts"),
      hasOnlyValues ? undefined : import("../providers/create.ts"),
    ]);
    return terraformEngine({ writeJson: json?.writeJson, createProvider: providers?.createProvider });
  },
  terraform011: async (): Promise<Engine> => (await import("./terraform011-engine.ts")).terraform011Engine,
  pulumi: async ({ files }: Scenario): Promise<Engine> => (await import("./pulumi-engine.ts")).loadPulumiEngine(files),
};

export type EngineName = keyof typeof ENGINES;

export interface Needs {
  readonly engine: EngineName;
  /** If not, the engine may ask for more once it is loaded. */
  readonly isComplete: boolean;
  readonly libraries: readonly LibraryName[];
  readonly providerParts: readonly string[];
  /** Paths for a `Loader`. */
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
  /** Leaves out all that the plan and its stories do not need. The session then has no plan JSON, and perhaps no console. */
  readonly lean?: boolean;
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
  const required = withinLimits(files, () => {
    if (loaded?.engine) return loaded.engine.requirements(files, release, loaded.schemas ?? new Map(), scenario);
    return name === "hcl2" ? withStoredTypes(requirementsOfFiles(files, release), files) : undefined;
  });
  const readable = [...files].flatMap(([path, text]) => (path === STATE_FILE ? [] : [text]));
  const drifted = (scenario.drift ?? []).flatMap(({ attributes }) => Object.values(attributes ?? {}));
  const texts = [...readable, ...Object.values(scenario.standIns ?? {}), ...drifted, expression];
  return {
    engine: name,
    isComplete: name === "hcl2" && !mayComputeSources(files, release),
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

const NO_ENGINE: Engine = {
  requirements: (files, release) => withStoredTypes(requirementsOfFiles(files, release), files),
  plan() {
    throw new Error("This plan was loaded without an engine.");
  },
};

export async function load(scenario: Scenario, loader: Loader, options: LoadOptions = {}): Promise<Loaded> {
  if (scenario.plan === undefined) return loadFolder(scenario, loader, options);
  const real = await (await import("./real-plan.ts")).readRealPlan(scenario);
  const isIdle = options.lean && !real.hasFolder;
  return { ...(await loadFolder(real.folder, loader, options, isIdle ? NO_ENGINE : undefined)), real };
}

async function loadFolder(scenario: Scenario, loader: Loader, options: LoadOptions, given?: Engine): Promise<Loaded> {
  const { expression, memory } = options;
  const parsedFiles = new ParsedFiles(memory?.parsedFiles);
  const first = needs(scenario, { parsedFiles }, expression);
  const schemas = new Map<string, unknown>();
  const fetchAll = (paths: readonly string[]): Promise<unknown> =>
    Promise.all(paths.map(async (path) => schemas.set(path, await loadOnce(loader, path))));
  const [engine, libraries, firstParts] = await Promise.all([
    given ?? ENGINES[first.engine](scenario, options),
    loadLibraries(first.libraries),
    loadProviderParts(first.providerParts),
    fetchAll(first.schemas),
  ]);
  if (first.isComplete) return { engine, libraries, providerParts: firstParts, schemas, parsedFiles };
  for (;;) {
    const next = needs(scenario, { engine, schemas, parsedFiles });
    const missing = next.schemas.filter((path) => !schemas.has(path));
    if (missing.length === 0)
      return { engine, libraries, providerParts: await loadProviderParts(next.providerParts), schemas, parsedFiles };
    await fetchAll(missing);
  }
}
