import { digestOf, gather, joinFolders, STATE_FILE, type ProjectFolder, type Scenario } from "../../core/internal.ts";
import { pathsBelow, type FileTree } from "../files/file-tree.ts";
import { loader } from "./loader.ts";

/** Each costs a reading of the project, since it may name other files. */
const MOST_VARIABLE_FILES = 12;
const WORKSPACES = "terraform.tfstate.d";

/** A browser shows nothing above the folder that was chosen, so nothing is outside it. */
function folderIn(tree: FileTree, root: string): ProjectFolder {
  const find = async (path: string): Promise<File | "folder" | undefined> =>
    /^[/~]/.test(path) ? undefined : tree.find(joinFolders(root, path));
  const bytes = async (path: string): Promise<Uint8Array> =>
    new Uint8Array(await ((await find(path)) as File).arrayBuffer());
  return {
    async entry(path) {
      const found = await find(path);
      const common = { identity: joinFolders(root, path), isOutside: false };
      return (
        found &&
        (found === "folder" ? { ...common, kind: "folder", size: 0 } : { ...common, kind: "file", size: found.size })
      );
    },
    names: (folder) => tree.names(joinFolders(root, folder)),
    bytes,
    digest: async (path, digest) => digestOf(await bytes(path), digest),
  };
}

/** What Terraform would read in `root`, and what it would read with another tfvars file or in another workspace. */
export async function gatherProject(tree: FileTree, root: string): Promise<Scenario> {
  const folder = folderIn(tree, root);
  const scenario = await gather(folder, {}, loader);
  const variableFiles = (await pathsBelow(tree, root, 3))
    .map((path) => (root === "." ? path : path.slice(root.length + 1)))
    .filter((path) => /\.tfvars(?:\.json)?$/.test(path) && !Object.hasOwn(scenario.files, path));
  const workspaces = ["default", ...(await folder.names(WORKSPACES))].filter(
    (name) => name !== (scenario.workspace ?? "default") && !name.startsWith("."),
  );

  const others: Scenario[] = [];
  for (const path of variableFiles.slice(0, MOST_VARIABLE_FILES))
    others.push(await gather(folder, { varFiles: [path] }, loader, { given: { [STATE_FILE]: "" } }));
  for (const workspace of workspaces.slice(0, MOST_VARIABLE_FILES)) {
    const other = await gather(folder, { workspace }, loader);
    const state = other.files[STATE_FILE];
    others.push({
      ...other,
      files: { ...other.files, ...(state && { [`${WORKSPACES}/${workspace}/${STATE_FILE}`]: state }) },
    });
  }
  const more = others.flatMap(({ files }) => Object.entries(files)).filter(([path]) => path !== STATE_FILE);
  const files = { ...scenario.files, ...Object.fromEntries(more) };
  const facts = [...others, scenario]
    .flatMap(({ fileFacts = {} }) => Object.entries(fileFacts))
    .filter(([path]) => !Object.hasOwn(files, path));
  return { ...scenario, files, ...(facts.length > 0 && { fileFacts: Object.fromEntries(facts) }) };
}
