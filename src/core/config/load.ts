import { hasErrors, type Diagnostic, type Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { asLiteral, type Attribute } from "../syntax/index.ts";
import { readBackend, warnOfIgnoredBackend } from "./backend.ts";
import { checkArguments, checkNesting } from "./check-calls.ts";
import { checkProviders } from "./check-providers.ts";
import { checkConstant } from "./constants.ts";
import { justAttributes } from "./content.ts";
import type { EvaluateEarly } from "./early.ts";
import type { MissingModules } from "./find-module.ts";
import { variableFiles } from "./folders.ts";
import { loadModule } from "./load-module.ts";
import { loadTree, treesIn } from "./load-tree.ts";
import { Loading } from "./loading.ts";
import { readLockFile } from "./lock-file.ts";
import type { Configuration } from "./module.ts";
import { checkRequiredVersions } from "./settings.ts";

export interface LoadOptions {
  readonly missing?: MissingModules;
  /** As `-var-file` names them. */
  readonly varFiles?: readonly string[];
  /** What `-var` sets. */
  readonly variables?: ReadonlyMap<string, string>;
  readonly evaluateEarly?: EvaluateEarly;
}

/** Reads a scenario's files. Like Terraform it works in stages, and reports the errors of the first that has any. */
export function loadConfiguration(files: Files, release: Release, options: LoadOptions = {}): Configuration {
  const { missing = "stand-in", varFiles, evaluateEarly: evaluate } = options;
  const loading = new Loading(files, release);
  const [ofVariables, ofBackend] = [loading.apart(), loading.apart()];
  const variableValues = readVariableFiles(ofVariables, varFiles);
  const { root, rootDiagnostics, childDiagnostics, ...search } = loadTree(
    loading.apart(),
    missing,
    loadModule,
    evaluate && { evaluate, variableValues },
  );
  const backendArguments = readBackend(ofBackend, { lineage: [root.module], path: [], variableValues }, evaluate);
  const trees = [...treesIn(root)];
  const stages = [
    () => checkRequiredVersions(loading, root.module.requiredVersions),
    () => loading.add(rootDiagnostics),
    () => trees.forEach(({ module }) => checkRequiredVersions(loading, module.requiredVersions)),
    () =>
      loading.add(
        childDiagnostics.filter(({ severity }) => severity === "error" || !release.does("skipsModuleChecks")),
      ),
    () => {
      checkNesting(loading, root);
      for (const tree of trees) {
        checkProviders(loading, tree);
        warnOfIgnoredBackend(loading, tree);
      }
    },
    () => loading.add(ofBackend.diagnostics),
    () => release.does("lockFile") && readLockFile(loading),
    () => loading.add(ofVariables.diagnostics),
    () => {
      // Terraform evaluates only the value that wins, and only for a variable that is declared.
      for (const [name, { value }] of variableValues)
        if (root.module.variables.has(name) && !options.variables?.has(name)) checkConstant(loading, value);
    },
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
  const diagnostics = distinct(loading.diagnostics);
  return { root, variableValues, backendArguments, diagnostics, refusedByInit, ...search };
}

function readVariableFiles(loading: Loading, varFiles: readonly string[] | undefined): Map<string, Attribute> {
  const values = new Map<string, Attribute>();
  for (const file of variableFiles(loading.files, varFiles)) {
    if (!loading.files.has(file)) {
      loading.error("Failed to read variables file", `There is no file ${file}.`);
      continue;
    }
    const { tree, diagnostics } = loading.parsed(file);
    loading.add(diagnostics);
    const declarations = tree.blocks.filter(({ type }) => type === "variable");
    for (const { labels, typeRange } of declarations) {
      const detail = `A tfvars file only gives values, as in ${labels[0] ?? "name"} = "value". Declare variables in a .tf file.`;
      loading.error("Variable declaration in .tfvars file", detail, typeRange);
    }
    if (declarations.length > 0) continue;
    for (const attribute of justAttributes(loading, tree))
      values.set(attribute.name, { ...attribute, value: asLiteral(attribute.value) });
  }
  return values;
}

/** A module that is called twice has its mistakes once. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ title, detail, range }: Diagnostic): string => `${title}|${detail}|${range?.file}:${range?.start}`;
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}
