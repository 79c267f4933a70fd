import { hasErrors, type Files } from "../../base/index.ts";
import { parseConstraints, satisfies, type Release } from "../../releases/index.ts";
import type { Attribute } from "../../syntax/index.ts";
import { readBackend } from "../backend.ts";
import { variableFiles } from "../folders.ts";
import type { LoadOptions } from "../load.ts";
import { loadTree, treesIn } from "../load-tree.ts";
import { Loading } from "../loading.ts";
import type { Configuration, ModuleTree } from "../module.ts";
import { Fields } from "./fields.ts";
import { loadModule011, readFile } from "./load-module.ts";
import { validateTree } from "./validate.ts";

/** The same `Configuration` as for later releases, with Terraform 0.11's errors, whose titles say it all. */
export function loadConfiguration011(
  files: Files,
  release: Release,
  { missing = "stand-in", varFiles }: LoadOptions = {},
): Configuration {
  const { root, rootDiagnostics, childDiagnostics, ...search } = loadTree(
    new Loading(files, release),
    missing,
    loadModule011,
  );
  const loading = new Loading(files, release);
  const found = [...rootDiagnostics, ...childDiagnostics];
  const unreadable = found.find(({ title }) => /^Error (?:parsing|loading) /.test(title));
  const variableValues = new Map<string, Attribute>();
  if (unreadable) loading.add([unreadable]);
  else checkRequiredVersions(loading, root);
  if (!hasErrors(loading.diagnostics)) {
    loading.add(found);
    validateTree(loading, root);
  }
  if (!hasErrors(loading.diagnostics))
    for (const file of variableFiles(files, varFiles)) readVariableFile(loading, file, variableValues);
  const backendArguments = readBackend(loading.apart(), { lineage: [root.module], path: [], variableValues });
  return { root, variableValues, backendArguments, diagnostics: loading.diagnostics, ...search };
}

/** The modules alone, whatever their mistakes. */
export function loadTree011(files: Files, release: Release): ModuleTree {
  return loadTree(new Loading(files, release), "stand-in", loadModule011).root;
}

function checkRequiredVersions(loading: Loading, root: ModuleTree): void {
  const { version } = loading.release;
  for (const { constraint, range } of [...treesIn(root)].flatMap(({ module }) => module.requiredVersions)) {
    if (satisfies(version, parseConstraints(constraint) ?? [])) continue;
    const title =
      "The currently running version of Terraform doesn't meet the\nversion requirements explicitly specified by the configuration.";
    return loading.error(
      title,
      `This asks for ${constraint}, and the chosen release is ${version}. Choose another, or change it.`,
      range,
    );
  }
}

/** A later file adds to the map that an earlier one gave. */
function readVariableFile(loading: Loading, file: string, values: Map<string, Attribute>): void {
  if (!loading.files.has(file)) return loading.error(`Error reading ${file}: no such file or directory`, "");
  for (const { name, value, range } of new Fields(readFile(loading, file)).entries) {
    const earlier = values.get(name)?.value;
    const merged =
      earlier?.kind === "object" && value.kind === "object"
        ? { ...value, items: [...earlier.items, ...value.items] }
        : value;
    values.set(name, { name, value: merged, nameRange: range, range: { ...range, end: value.range.end } });
  }
}
