import { base64 } from "@scure/base";
import {
  checkLimit,
  cleanPath,
  compareText,
  LIMITS,
  strictUtf8Text,
  utf8Text,
  type Digest,
  type FileFacts,
  type FileRequest,
  type ListRequest,
  type ReadRequest,
} from "../base/index.ts";
import { MODULE_MANIFEST } from "../config/index.ts";
import { HOME, WORKING_DIRECTORY } from "../functions/index.ts";
import { parseFile } from "../syntax/index.ts";
import { load, type Loader } from "./load.ts";
import { Memory } from "./memory.ts";
import { PlanSession } from "./plan-session.ts";
import { projectFiles } from "./project-files.ts";
import {
  isConfigurationFile,
  isPulumi,
  isPulumiFile,
  LOCK_FILE,
  mayReadFiles,
  STATE_FILE,
  type Scenario,
} from "./scenario.ts";

export interface FolderEntry {
  readonly kind: "file" | "folder";
  /** In bytes. */
  readonly size: number;
  /** The same for all paths that links lead to one place by. */
  readonly identity: string;
  /** With its links resolved, it lies outside what may be shared. */
  readonly isOutside: boolean;
}

/** A project's folder, on a disk or in a browser. A path is from the root module, or absolute, or begins with `~/`. */
export interface ProjectFolder {
  /** Undefined for what is missing, or is neither a file nor a folder. */
  entry(path: string): Promise<FolderEntry | undefined>;
  names(folder: string): Promise<readonly string[]>;
  bytes(path: string): Promise<Uint8Array>;
  /** In hexadecimal. A file of any size can be hashed. */
  digest(path: string, digest: Digest): Promise<string>;
}

export interface GatherOptions {
  /** Take this one file in place of the root folder's own. What it calls and reads is still found. */
  readonly only?: string;
  /** Files that are at hand, and are not read again. A state among them takes the place of the workspace's. */
  readonly given?: Scenario["files"];
  /** False for a plan that is not applied, which needs no file that only apply reads. */
  readonly forApply?: boolean;
  /** Give the same one to `load` afterwards, and no file is parsed twice. */
  readonly memory?: Memory;
}

/** A file that is to be parsed, and cannot be. */
export class UnreadableFile extends Error {}

const SELECTED_WORKSPACE = ".terraform/environment";
const AUTOMATIC_VARIABLES = /^(?:terraform|.*\.auto)\.tfvars(?:\.json)?$/s;
/** What is read in one round can name a file for the next. */
const MOST_ROUNDS = 24;

/**
 * Reads from a folder what Terraform would: the root module, then what the loader and the file functions ask for, until
 * they ask for nothing new. `settings` is the rest of the scenario, and its `varFiles` are read too.
 */
export async function gather(
  folder: ProjectFolder,
  settings: Omit<Scenario, "files">,
  loader: Loader,
  options: GatherOptions = {},
): Promise<Scenario> {
  const { memory = new Memory() } = options;
  const gathering = new Gathering(folder, settings);
  await gathering.readRoot(options);
  if (!isPulumi(gathering.scenario())) await gathering.readModulesAndState({ ...options, memory });
  for (let round = 0; round < MOST_ROUNDS && mayReadFiles(gathering.scenario()); round++) {
    const scenario = await simulatedOf(gathering.scenario(), loader);
    const requests: FileRequest[] = [];
    const session = new PlanSession(scenario, await load(scenario, loader, { memory }), {
      memory,
      missingVariables: "stand-in",
      onFileRequest: (request) => requests.push(request),
    });
    session.plan();
    if (await gathering.answer(requests)) continue;
    if (options.forApply !== false) session.nextPlan();
    if (!(await gathering.answer(requests))) break;
  }
  return gathering.scenario();
}

/** Beside a real plan, the folder is simulated with that plan's variables and state. */
async function simulatedOf(scenario: Scenario, loader: Loader): Promise<Scenario> {
  return scenario.plan === undefined ? scenario : new PlanSession(scenario, await load(scenario, loader)).simulated();
}

/** The names to which a tfvars file gives a value. */
export function variablesSetIn(path: string, text: string): string[] {
  return parseFile(path, text).tree.attributes.map(({ name }) => name);
}

/** Terraform passes over hidden files, and with them the `._main.tf` that macOS leaves on other file systems. */
function isSource(name: string): boolean {
  return isConfigurationFile(name) && !name.startsWith(".");
}

class Gathering {
  private readonly files = new Map<string, string>();
  private readonly facts = new Map<string, FileFacts>();
  private readonly outside: Set<string>;
  private readonly answered = new Set<string>();
  private readonly folder: ProjectFolder;
  private settings: Omit<Scenario, "files">;
  private size = 0;

  constructor(folder: ProjectFolder, settings: Omit<Scenario, "files">) {
    this.folder = folder;
    this.settings = settings;
    this.outside = new Set(settings.outside);
  }

  scenario(): Scenario {
    const facts = [...this.facts].filter(([path]) => !this.files.has(path));
    return {
      ...this.settings,
      files: Object.fromEntries(this.files),
      ...(facts.length > 0 && { fileFacts: Object.fromEntries(facts) }),
      ...(this.outside.size > 0 && { outside: [...this.outside] }),
    };
  }

  async readRoot({ only, given = {} }: GatherOptions): Promise<void> {
    const names = only ? [only] : await this.namesIn(".");
    const isTerraform = names.some(isSource);
    const isWanted = (name: string): boolean =>
      isTerraform
        ? isSource(name) || name === LOCK_FILE || (AUTOMATIC_VARIABLES.test(name) && !name.startsWith("._"))
        : isPulumiFile(name);
    for (const name of names.filter(isWanted)) await this.readSource(name);
    for (const [path, text] of Object.entries(given)) this.files.set(path, text);
    for (const path of this.settings.varFiles ?? []) await this.readSource(path);
    if (!isTerraform && !only) await this.readSource(STATE_FILE);
    if (only || !isTerraform) return;
    await this.readSource(MODULE_MANIFEST);
    if (this.settings.workspace !== undefined || (await this.folder.entry(SELECTED_WORKSPACE))?.kind !== "file") return;
    const workspace = utf8Text(await this.folder.bytes(SELECTED_WORKSPACE)).trim();
    if (/^[\w.~$&+=:@-]{1,200}$/.test(workspace) && workspace !== "default")
      this.settings = { ...this.settings, workspace };
  }

  async readModulesAndState({ only, memory }: GatherOptions): Promise<void> {
    const searched = new Set(["."]);
    for (;;) {
      // Loading a large configuration is worth sparing, and without these words it names no other folder or state.
      const namesMore = [...this.files].some(
        ([path, text]) => isConfigurationFile(path) && /\b(?:module|backend|cloud)\b[^.]/.test(text),
      );
      const project = await projectFiles(namesMore ? this.scenario() : { ...this.settings, files: {} }, memory);
      const before = this.files.size;
      for (const folder of project.folders.filter((each) => !searched.has(each))) {
        searched.add(folder);
        await this.readModule(folder);
      }
      if (this.files.size > before) continue;
      if (!only && project.state.kind === "local") await this.readSource(STATE_FILE, project.state.path);
      return;
    }
  }

  private async readModule(folder: string): Promise<void> {
    const entry = await this.folder.entry(folder);
    if (entry?.kind !== "folder") return;
    const names = (await this.namesIn(folder)).filter(isSource);
    for (const name of names) await this.readSource(`${folder}/${name}`);
    if (names.length > 0) return;
    // A folder without configuration is an empty module, and a missing one is an error.
    this.files.set(`${folder}/.keep`, "");
    if (entry.isOutside) this.outside.add(`${folder}/.keep`);
  }

  private async namesIn(folder: string): Promise<string[]> {
    return (await this.folder.names(folder)).toSorted(compareText);
  }

  /** Reads a file that is to be parsed, if it is there. `name` is what the scenario calls it. */
  private async readSource(name: string, path: string = name): Promise<void> {
    const entry = await this.folder.entry(path);
    if (entry?.kind !== "file" || this.files.has(name)) return;
    const text = utf8Text(await this.bytesOf(name, path, entry));
    if (text.includes("\0"))
      throw new UnreadableFile(`${path} is not UTF-8 text. If it was saved as UTF-16 ("Unicode"), save it as UTF-8.`);
    this.files.set(name, text);
  }

  private bytesOf(name: string, path: string, { size, isOutside }: FolderEntry): Promise<Uint8Array> {
    checkLimit("inputSize", (this.size += size));
    if (isOutside) this.outside.add(name);
    return this.folder.bytes(path);
  }

  /** Whether anything was found that the scenario did not have. */
  async answer(requests: readonly FileRequest[]): Promise<boolean> {
    let hasGrown = false;
    for (const request of requests) {
      const key = request.wants === "names" ? `names ${request.pattern}` : `${request.wants} ${request.path}`;
      if (this.answered.has(key)) continue;
      this.answered.add(key);
      if (await (request.wants === "names" ? this.list(request) : this.read(request))) hasGrown = true;
    }
    return hasGrown;
  }

  /**
   * The simulation makes up the working directory and the home folder. So an absolute path that begins with neither is
   * the real one, or else `abspath` has led it above the made-up directory.
   */
  private async locate({ path, written }: FileRequest): Promise<[path: string, entry: FolderEntry | undefined]> {
    const isReal =
      written.startsWith("/") && ![WORKING_DIRECTORY, HOME].some((root) => `${written}/`.startsWith(`${root}/`));
    const absolute = isReal ? await this.folder.entry(written) : undefined;
    return absolute ? [written, absolute] : [path, await this.folder.entry(path)];
  }

  private note(name: string, { isOutside }: FolderEntry, facts: FileFacts = {}): void {
    this.facts.set(name, { ...this.facts.get(name), ...facts });
    if (isOutside) this.outside.add(name);
  }

  private async read(request: ReadRequest): Promise<boolean> {
    const { wants, path: name } = request;
    const [path, entry] = await this.locate(request);
    if (!entry || name === "." || this.files.has(name) || (wants === "presence" && this.facts.has(name))) return false;
    if (entry.kind === "folder") {
      if (wants === "presence") this.note(`${name}/.keep`, entry);
      return wants === "presence";
    }
    // What an archive would hold is not worth refusing the project for: its provider then goes by the state.
    if (request.keepLocal && this.size + entry.size > LIMITS.inputSize.most / 2) return false;
    if (wants === "presence") this.note(name, entry);
    else if (wants === "text" || wants === "base64") {
      const bytes = await this.bytesOf(name, path, entry);
      const text = strictUtf8Text(bytes);
      if (text !== undefined && !(wants === "base64" && text.includes("\uFFFD"))) this.files.set(name, text);
      else this.note(name, entry, wants === "text" ? { notText: true } : { base64: base64.encode(bytes) });
    } else this.note(name, entry, { [wants]: await this.folder.digest(path, wants) });
    return true;
  }

  private async list(request: ListRequest): Promise<boolean> {
    const [top, entry] = await this.locate(request);
    const before = this.facts.size;
    let visited = 0;
    // A link that leads back to a folder above it is not followed.
    const visit = async (path: string, name: string, depth: number, above: readonly string[]): Promise<void> => {
      for (const child of await this.namesIn(path)) {
        checkLimit("collectionSize", ++visited);
        const [childPath, childName] = [`${path}/${child}`, cleanPath(`${name}/${child}`)];
        const found = await this.folder.entry(childPath);
        if (found?.kind === "file" && !this.files.has(childName) && request.matches(childName))
          this.note(childName, found);
        if (found?.kind === "folder" && depth > 1 && !above.includes(found.identity))
          await visit(childPath, childName, depth - 1, [...above, found.identity]);
      }
    };
    if (entry?.kind === "folder")
      await visit(top, request.path, Math.min(request.depth, LIMITS.nesting.most), [entry.identity]);
    return this.facts.size > before;
  }
}
