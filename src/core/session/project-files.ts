import { cleanPath, ParsedFiles } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import { loadLibraries } from "../functions/index.ts";
import { checkInputSize } from "./input-size.ts";
import { needs, releaseOf } from "./load.ts";
import type { Memory } from "./memory.ts";
import { filesOf, STATE_FILE, type Scenario } from "./scenario.ts";
import { configurationOf } from "./terraform-engine.ts";

export type StateLocation =
  | { readonly kind: "local"; readonly path: string }
  /** `backend` is its type, or "cloud". */
  | { readonly kind: "remote"; readonly backend: string };

/** What Terraform would read besides the files of the root folder. */
export interface ProjectFiles {
  /** Where modules are looked for. Their files may name further ones. */
  readonly folders: readonly string[];
  readonly state: StateLocation;
}

/** For whoever gathers a scenario from a disk. */
export async function projectFiles(scenario: Scenario, memory?: Memory): Promise<ProjectFiles> {
  const parsedFiles = new ParsedFiles(memory?.parsedFiles);
  if (memory) memory.parsedFiles = parsedFiles;
  const files = filesOf(scenario, undefined, parsedFiles);
  checkInputSize(files);
  const release = releaseOf(scenario, files);
  const variables = new Map(Object.entries(scenario.variables ?? {}));
  const libraries = await loadLibraries(needs(scenario, { parsedFiles }).libraries);
  const configuration =
    release.does("language") === "hcl2"
      ? configurationOf({ files, release, libraries, variables, options: scenario, missingVariables: "stand-in" })
      : (await import("../config/terraform011/index.ts")).loadConfiguration011(files, release);
  return { folders: configuration.searchedFolders, state: stateLocation(configuration, scenario.workspace) };
}

function stateLocation({ root, backendArguments }: Configuration, workspace: string = "default"): StateLocation {
  const { type = "local" } = root.module.backend ?? {};
  if (type !== "local") return { kind: "remote", backend: type };
  const path =
    workspace === "default"
      ? (backendArguments.get("path") ?? STATE_FILE)
      : `${backendArguments.get("workspace_dir") ?? "terraform.tfstate.d"}/${workspace}/${STATE_FILE}`;
  return { kind: "local", path: cleanPath(path) };
}
