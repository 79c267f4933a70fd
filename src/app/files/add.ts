import { isConfigurationFile, isPulumi, LIMITS } from "../../core/light.ts";
import { openWork } from "../drafts/navigation.ts";
import { notify } from "../store/notices.ts";
import { showFile } from "../store/view.ts";
import { changeScenario, currentScenario } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";

type Named = readonly [path: string, file: File];

const IGNORED = /(^|\/)(\.git|\.terraform|node_modules|\.?venv|__pycache__)(\/|$)/;

async function filesIn(entry: FileSystemEntry): Promise<Named[]> {
  const path = entry.fullPath.replace(/^\//, "");
  if (IGNORED.test(path)) return [];
  if (entry.isFile)
    return [[path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Named[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

export async function addDropped(dropped: readonly (FileSystemEntry | File | null)[]): Promise<void> {
  const lists = dropped.map(async (item): Promise<Named[]> =>
    item instanceof File ? [[item.name, item]] : item ? filesIn(item) : [],
  );
  await addFiles((await Promise.all(lists)).flat());
}

export async function addChosen(files: readonly File[]): Promise<void> {
  await addFiles(
    Array.from(files, (file): Named => [file.webkitRelativePath || file.name, file]).filter(
      ([path]) => !IGNORED.test(path),
    ),
  );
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

/**
 * One folder is a project, and opens as new work, unless the configuration calls it as a module. Other files join the
 * present ones.
 */
async function addFiles(named: readonly Named[]): Promise<void> {
  const { texts, skipped } = await readTexts(named);
  const scenario = currentScenario();
  const folder = `${texts[0]?.[0].split("/")[0]}/`;
  const inner = Object.fromEntries(texts.map(([path, text]) => [path.slice(folder.length), text]));
  const isProject =
    texts.every(([path]) => path.startsWith(folder)) &&
    (isPulumi({ files: inner }) ||
      Object.keys(inner).some((path) => isConfigurationFile(path) && !path.includes("/"))) &&
    !Object.values(scenario.files).some((text) => text.includes(`"./${folder.slice(0, -1)}`));
  if (isProject) openWork({ scenario: { files: inner }, picked: [] }, { saved: true });
  else if (texts[0]) {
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
