import { isLocalSource, joinFolders, loadConfiguration } from "../config/index.ts";
import { Release } from "../releases/index.ts";
import { checkInputSize } from "./input-size.ts";
import { filesOf, isConfigurationFile, type Scenario } from "./scenario.ts";

const SOURCE = /\bsource"?\s*[=:]\s*"([^"]+)"/g;

/** The folders in which the modules that these files call may be, for whoever gathers a scenario from a disk. */
export function moduleFolders(scenario: Scenario): string[] {
  const files = filesOf(scenario);
  checkInputSize(files);
  // Local sources are found in the text, so that it does not matter which release can parse it.
  const local = [...files].flatMap(([path, text]) =>
    (isConfigurationFile(path) ? [...text.matchAll(SOURCE)] : []).flatMap(([, source = ""]) =>
      isLocalSource(source) ? [joinFolders(`${path}/..`, source)] : [],
    ),
  );
  const remote = loadConfiguration(files, new Release()).searchedFolders;
  return [...new Set([...local, ...remote])];
}
