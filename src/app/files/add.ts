import { proxy } from "comlink";
import { LIMITS } from "../../core/light.ts";
import { openWork } from "../drafts/navigation.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { startJob } from "../store/scheduler.ts";
import { showFile } from "../store/view.ts";
import { changeScenario, currentScenario } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { chosenTree, droppedTree, filesBelow, type FileTree } from "./file-tree.ts";
import { rootModules } from "./root-modules.ts";

type Named = readonly [path: string, file: File];

export async function addDropped(dropped: readonly (FileSystemEntry | File | null)[]): Promise<void> {
  const [first] = dropped;
  if (dropped.length === 1 && !(first instanceof File) && first?.isDirectory) {
    if (await openProject(first.name, droppedTree(first as FileSystemDirectoryEntry))) return;
  }
  const lists = dropped.map(async (item): Promise<Named[]> => {
    if (item === null || item instanceof File) return item ? [[item.name, item]] : [];
    if (item.isDirectory) return filesBelow(droppedTree(item as FileSystemDirectoryEntry), item.name);
    return [
      [item.name, await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject))],
    ];
  });
  await addFiles((await Promise.all(lists)).flat());
}

export async function addChosen(files: readonly File[]): Promise<void> {
  const [name] = files[0]?.webkitRelativePath.split("/") ?? [];
  if (!name) return addFiles(files.map((file) => [file.name, file]));
  const tree = chosenTree(files);
  if (!(await openProject(name, tree))) await addFiles(await filesBelow(tree, name));
}

/** A folder with a root module in it opens as new work, unless the open configuration calls it as a module. */
async function openProject(name: string, tree: FileTree): Promise<boolean> {
  if (
    Object.values(currentScenario().files).some((text) => text.includes(`"./${name}"`) || text.includes(`"./${name}/`))
  )
    return false;
  const roots = await rootModules(tree);
  const open = async (index: number): Promise<void> => {
    const root = roots[index]!;
    const scenario = await startJob((api) => api.gathering.gatherProject(proxy(tree), root)).result;
    openWork({ scenario, picked: [] }, { saved: true });
    const next = (index + 1) % roots.length;
    const opened = `Opened ${root === "." ? name : `${name}/${root}`}. Files that Terraform would not read there were left out.`;
    const run = (): void => void open(next).catch(reportFailure("The folder could not be read."));
    notify({
      id: "files",
      text: opened,
      ...(roots.length > 1 ? { action: { label: `Open ${roots[next]}`, run } } : { tone: "passing" }),
    });
  };
  if (roots.length > 0) await open(0);
  return roots.length > 0;
}

/** Leaves out what is not UTF-8 text, and what would pass the limit on input. */
async function readTexts(named: readonly Named[]): Promise<{ texts: [string, string][]; skipped: string[] }> {
  const texts: [string, string][] = [];
  const skipped: string[] = [];
  let room = LIMITS.inputSize.most;
  for (const [path, file] of named) {
    const text = file.size <= room ? await file.text() : undefined;
    if (text === undefined || text.includes("\0")) skipped.push(path);
    else {
      texts.push([path, text]);
      room -= file.size;
    }
  }
  return { texts, skipped };
}

async function addFiles(named: readonly Named[]): Promise<void> {
  const { texts, skipped } = await readTexts(named);
  const scenario = currentScenario();
  if (texts[0]) {
    changeScenario(
      { ...scenario, files: { ...scenario.files, ...Object.fromEntries(texts) } },
      `Added ${counted(texts.length, "file")}.`,
    );
    showFile(texts[0][0]);
  }
  if (skipped.length > 0) {
    const names = skipped.slice(0, 3).join(", ") + (skipped.length > 3 ? ` and ${skipped.length - 3} more` : "");
    notify({ id: "files", tone: "problem", text: `Left out, as too large or not UTF-8 text: ${names}.` });
  }
}
