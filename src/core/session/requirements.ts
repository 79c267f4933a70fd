import { parsedOnce, type Files } from "../base/index.ts";
import { requirementsOf, type ConfigurationRequirements } from "../config/index.ts";
import type { Release } from "../releases/index.ts";
import { typesInState } from "../state/index.ts";
import type { Requirements } from "./engine.ts";
import { isConfigurationFile } from "./scenario.ts";

/** What a configuration of 0.12 or later asks for, as far as that can be told without evaluating it. */
export function requirementsOfFiles(files: Files, release: Release): ConfigurationRequirements {
  return parsedOnce(files, undefined, `requirements ${release.id}`, () => requirementsOf(files, release));
}

/** It may match where no module is called, which only costs a second look at the files. */
const COMPUTED_SOURCE = /\bsource"?\s*[=:]\s*(?:[a-z(]|"[^"\n]*\$\{(?!path\.module\}[^"$]*\.\w+"))/;

/** Whether a module's source may have to be evaluated, which takes the engine. */
export function mayComputeSources(files: Files, release: Release): boolean {
  return (
    release.does("computedModuleSources") &&
    [...files].some(([path, text]) => isConfigurationFile(path) && COMPUTED_SOURCE.test(text))
  );
}

/** The state may hold types, and so need providers, that the configuration no longer has. */
export function withStoredTypes({ types, constraints, locked }: ConfigurationRequirements, files: Files): Requirements {
  const stored = typesInState(files).filter(({ provider }) => provider !== "terraform");
  const unconstrained = stored.map(({ provider }): [string, string[]] => [provider, []]);
  return { types: [...types, ...stored], constraints: new Map([...unconstrained, ...constraints]), locked };
}
