import { hasErrors, type Diagnostic, type Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { asLiteral, type Attribute } from "../syntax/index.ts";
import { checkArguments, checkNesting } from "./check-calls.ts";
import { checkConstant } from "./constants.ts";
import { justAttributes } from "./content.ts";
import { variableFiles } from "./folders.ts";
import { loadTree, treesIn, type MissingModules } from "./load-tree.ts";
import { Loading, type Parse } from "./loading.ts";
import type { Configuration } from "./module.ts";
import { checkRequiredVersions } from "./settings.ts";

/** Reads a scenario's files. Like Terraform it works in stages, and reports the errors of the first that has any. */
export function loadConfiguration(
  files: Files,
  release: Release,
  missing: MissingModules = "stand-in",
  parse?: Parse,
): Configuration {
  const { root, rootDiagnostics, childDiagnostics } = loadTree(new Loading(files, release, parse), missing);
  const trees = [...treesIn(root)];
  const variableValues = new Map<string, Attribute>();
  const loading = new Loading(files, release, parse);
  const stages = [
    () => checkRequiredVersions(loading, root.module.requiredVersions),
    () => loading.add(rootDiagnostics),
    () => trees.forEach(({ module }) => checkRequiredVersions(loading, module.requiredVersions)),
    () => loading.add(childDiagnostics),
    () => checkNesting(loading, root),
    () => readVariableFiles(loading, variableValues),
    () => {
      for (const { module, children } of trees) {
        for (const [name, child] of children) checkArguments(loading, module.calls.get(name)!, child.module);
      }
    },
  ];
  for (const stage of stages) if (!hasErrors(loading.diagnostics)) stage();
  const refusedByInit = rootDiagnostics.some(
    (d) => d.severity === "error" && !d.unsupported && loading.diagnostics.includes(d),
  );
  return { root, variableValues, diagnostics: distinct(loading.diagnostics), refusedByInit };
}

function readVariableFiles(loading: Loading, values: Map<string, Attribute>): void {
  for (const file of variableFiles(loading.files)) {
    const { tree, diagnostics } = loading.parsed(file);
    loading.add(diagnostics);
    const declarations = tree.blocks.filter(({ type }) => type === "variable");
    for (const { labels, typeRange } of declarations) {
      const detail = `A tfvars file only gives values, as in ${labels[0] ?? "name"} = "value". Declare variables in a .tf file.`;
      loading.error("Variable declaration in .tfvars file", detail, typeRange);
    }
    if (declarations.length > 0) continue;
    for (const attribute of justAttributes(loading, tree)) {
      const value = asLiteral(attribute.value);
      checkConstant(loading, value);
      values.set(attribute.name, { ...attribute, value });
    }
  }
}

/** A module that is called twice has its mistakes once. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ title, detail, range }: Diagnostic): string => `${title}|${detail}|${range?.file}:${range?.start}`;
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}
