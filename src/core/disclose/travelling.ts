import { baseName, utf8Bytes, type FileFacts, type FileRequest } from "../base/index.ts";
import { joinFolders, MODULE_MANIFEST, variableFiles, type Configuration } from "../config/index.ts";
import {
  digestOf,
  filesOf,
  isConfigurationFile,
  isPulumi,
  isPulumiFile,
  LOCK_FILE,
  STATE_FILE,
  type Scenario,
} from "../session/index.ts";

/** The scenario with only the files that its simulation read. Of one that was only hashed or listed, that much stays. */
export async function withFilesRead(
  scenario: Scenario,
  requests: readonly FileRequest[],
  configuration: Configuration | undefined,
): Promise<Scenario> {
  const held = new Map(Object.entries(scenario.files));
  const known = new Map(Object.entries(scenario.fileFacts ?? {}));
  const paths = [...held.keys(), ...known.keys()];
  const read = new Set([
    STATE_FILE,
    LOCK_FILE,
    MODULE_MANIFEST,
    ...variableFiles(filesOf(scenario), scenario.varFiles),
  ]);
  const facts = new Map<string, FileFacts>();
  const note = (path: string, more?: FileFacts): void => void facts.set(path, { ...facts.get(path), ...more });

  const listed = new Set<string>();
  for (const request of requests) {
    const { path, wants } = request;
    const text = held.get(path);
    if (request.wants === "names") {
      if (!listed.has(request.pattern)) for (const match of paths.filter(request.matches)) note(match);
      listed.add(request.pattern);
    } else if (known.has(path) && text === undefined) note(path, known.get(path));
    else if (text === undefined) continue;
    else if (wants === "text" || wants === "base64") read.add(path);
    else if (wants === "presence" || wants === "names") note(path);
    else if (!facts.get(path)?.[wants]) note(path, { [wants]: await digestOf(utf8Bytes(text), wants) });
  }

  // A scenario past a limit was not loaded, so all that is known is which files are configuration.
  const folders = configuration && new Set([".", ...configuration.searchedFolders]);
  const isCode = (path: string): boolean =>
    isPulumi(scenario)
      ? isPulumiFile(path)
      : isConfigurationFile(path) && !baseName(path).startsWith(".") && (folders?.has(joinFolders(path, "..")) ?? true);
  const files = [...held].filter(([path]) => read.has(path) || isCode(path));
  for (const folder of folders ?? []) {
    const isIn = (path: string): boolean => path.startsWith(`${folder}/`);
    if (!files.some(([path]) => isIn(path)) && paths.some(isIn)) files.push([`${folder}/.keep`, ""]);
  }
  for (const [path] of files) facts.delete(path);
  return {
    ...scenario,
    files: Object.fromEntries(files),
    fileFacts: facts.size > 0 ? Object.fromEntries(facts) : undefined,
  };
}

/** The files that only providers read, and asked never to be shared. */
export function keptLocal(requests: readonly FileRequest[]): string[] {
  const reads = requests.filter((request) => request.wants !== "names" && request.wants !== "presence");
  const shared = new Set(reads.flatMap((request) => ("keepLocal" in request && request.keepLocal ? [] : request.path)));
  return [...new Set(reads.map(({ path }) => path))].filter((path) => !shared.has(path) && !isConfigurationFile(path));
}

/** Without these files, and without their names. */
export function withoutFiles(scenario: Scenario, paths: readonly string[]): Scenario {
  const dropped = new Set(paths);
  const rest = <Item>(record: Readonly<Record<string, Item>>): Record<string, Item> =>
    Object.fromEntries(Object.entries(record).filter(([path]) => !dropped.has(path)));
  return {
    ...scenario,
    files: rest(scenario.files),
    ...(scenario.fileFacts && { fileFacts: rest(scenario.fileFacts) }),
    ...(scenario.varFiles && { varFiles: scenario.varFiles.filter((path) => !dropped.has(path)) }),
  };
}
