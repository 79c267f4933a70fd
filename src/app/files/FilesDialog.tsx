import { useState, type ReactNode } from "react";
import { closeDialog, showFile, sourceFiles, useView } from "../store/view.ts";
import { changeScenario, useScenario } from "../store/work.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { PromptDialog } from "../widgets/PromptDialog.tsx";
import { isWithin, moved, movedPath, pathProblem, treeOf, without } from "./paths.ts";

export default function FilesDialog(): ReactNode {
  const scenario = useScenario();
  const [renaming, setRenaming] = useState<string>();
  const { files } = scenario;

  function rename(from: string, to: string): string | undefined {
    const problem = pathProblem(
      to,
      Object.keys(files).filter((path) => !isWithin(path, from)),
    );
    if (problem) return problem;
    const { file } = useView.getState();
    const varFiles = scenario.varFiles?.map((path) => movedPath(path, from, to));
    changeScenario({ ...scenario, files: moved(files, from, to), varFiles }, `Renamed ${from} to ${to}.`);
    if (isWithin(file, from)) showFile(movedPath(file, from, to));
    return undefined;
  }

  function remove(path: string): void {
    const varFiles = scenario.varFiles?.filter((other) => !isWithin(other, path));
    changeScenario({ ...scenario, files: without(files, path), varFiles }, `Deleted ${path}.`);
    closeDialog();
  }

  if (renaming !== undefined) {
    return (
      <PromptDialog
        title={`Rename ${renaming}`}
        label="New name"
        hint="A name with a slash moves it to that folder."
        initial={renaming}
        confirm="Rename"
        onSubmit={(to) => rename(renaming, to)}
        onClose={closeDialog}
      />
    );
  }
  return (
    <Dialog title="Files and folders" size="small">
      <ul className="plain stack">
        {treeOf(sourceFiles(scenario)).map((path) => (
          <li key={path} className="row">
            <code className="grow wraps" style={{ paddingLeft: 16 * (path.split("/").length - 1) }}>
              {path.split("/").at(-1)}
              {!Object.hasOwn(files, path) && "/"}
            </code>
            <button type="button" className="small" aria-label={`Rename ${path}`} onClick={() => setRenaming(path)}>
              Rename
            </button>
            <button type="button" className="small" aria-label={`Delete ${path}`} onClick={() => remove(path)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
