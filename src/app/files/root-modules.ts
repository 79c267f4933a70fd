import { isConfigurationFile, isPulumi } from "../../core/light.ts";
import { pathsBelow, type FileTree } from "./file-tree.ts";

/** The folders of a tree that Terraform could be run in: its top, or in a repository of environments, each of those. */
export async function rootModules(tree: FileTree): Promise<string[]> {
  const top = await pathsBelow(tree, ".", 1);
  if (top.some(isConfigurationFile) || isPulumi({ files: Object.fromEntries(top.map((name) => [name, ""])) }))
    return ["."];
  const folders = (await pathsBelow(tree, ".", 5))
    .filter(isConfigurationFile)
    .map((path) => path.slice(0, path.lastIndexOf("/")));
  return [...new Set(folders)].filter((folder) => !/(?:^|\/)modules(?:\/|$)/.test(folder));
}
