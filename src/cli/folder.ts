import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { isConfigurationFile, LIMITS, moduleFolders } from "../core/internal.ts";
import { checkedText, readText } from "./text.ts";

const ROOT_FILE = /^(?:terraform\.tfstate|\.terraform\.lock\.hcl|(?:terraform|.*\.auto)\.tfvars(?:\.json)?)$/;
const PULUMI_FILE =
  /^(?:index\.[tj]s|__main__\.py|Pulumi(?:\.[\w-]+)?\.ya?ml|package\.json|requirements\.txt|terraform\.tfstate)$/;
const FILE_FUNCTION = /\b(?:file\w*|templatefile)\s*\(/;

function namesIn(folder: string, kind: "isFile" | "isDirectory"): string[] {
  const is = (path: string, wanted: typeof kind): boolean =>
    statSync(path, { throwIfNoEntry: false })?.[wanted]() ?? false;
  return is(folder, "isDirectory")
    ? readdirSync(folder)
        .filter((name) => is(join(folder, name), kind))
        .sort()
    : [];
}

/** What Terraform would read in a folder, or with `only`, that file and the modules that it calls. */
export function readFolder(root: string, only?: string): Record<string, string> {
  const files = new Map<string, string>();
  const add = (path: string): void => void files.set(path, checkedText(path, readText(join(root, path))));
  const names = only ? [only] : namesIn(root, "isFile");
  const isTerraform = names.some(isConfigurationFile);
  names
    .filter((name) => (isTerraform ? isConfigurationFile(name) || ROOT_FILE.test(name) : PULUMI_FILE.test(name)))
    .forEach(add);

  const folders = new Set(["."]);
  for (let known = 0; known < files.size;) {
    known = files.size;
    const mayCallModules = [...files.values()].some((text) => /\bmodule\b/.test(text));
    for (const folder of mayCallModules ? moduleFolders({ files: Object.fromEntries(files) }) : []) {
      if (folders.has(folder) || folder.split("/").length > LIMITS.moduleDepth.most * 2) continue;
      folders.add(folder);
      for (const name of namesIn(join(root, folder), "isFile").filter(isConfigurationFile))
        add(posix.join(folder, name));
    }
  }
  // The search for data files goes down from the root, but neither up nor into hidden folders.
  const tops = [...folders].filter((folder) => folder.startsWith("."));
  addDataFiles(root, tops, files);
  return Object.fromEntries(files);
}

/** The files that the file functions may read. Others stay out, since a link would carry them to whoever gets it. */
function addDataFiles(root: string, folders: readonly string[], files: Map<string, string>): void {
  const source = [...files].flatMap(([path, text]) => (path.endsWith(".tfstate") ? [] : [text])).join("\n");
  if (!FILE_FUNCTION.test(source)) return;
  const isNamed = (path: string): boolean => {
    const { dir, name, base, ext } = posix.parse(path);
    const isPattern = source.includes(`*${ext}`) || source.includes(`}${ext}"`) || /fileset\([^)]*\*"/.test(source);
    return (
      source.includes(base) ||
      (isPattern && !base.startsWith(".") && (source.includes(posix.basename(dir)) || source.includes(name)))
    );
  };
  const inside = (folder: string, depth: number): string[] => [
    ...namesIn(join(root, folder), "isFile").map((name) => posix.join(folder, name)),
    ...(depth > 0 ? namesIn(join(root, folder), "isDirectory") : [])
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .flatMap((name) => inside(posix.join(folder, name), depth - 1)),
  ];
  const outside = [...source.matchAll(/["/]((?:\.\.\/)+[\w./-]+)"/g)].map(([, path]) => posix.normalize(path!));
  const candidates = [
    ...folders.flatMap((folder) => inside(folder, 6)),
    ...outside.filter((path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile()),
  ];
  for (const path of candidates) {
    if (!files.has(path) && !isConfigurationFile(path) && isNamed(path)) files.set(path, readText(join(root, path)));
  }
}
