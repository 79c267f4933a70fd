import { useRef, type ReactNode } from "react";
import { reportFailure } from "../store/notices.ts";
import { closeDialog, revealRange } from "../store/view.ts";
import { editFile, useScenario } from "../store/work.ts";
import { PromptDialog } from "../widgets/PromptDialog.tsx";
import { bringChosen } from "./bring.ts";
import { pathProblem } from "./paths.ts";

export default function AddFilesDialog(): ReactNode {
  const { files } = useScenario();

  function handleSubmit(path: string): string | undefined {
    const problem = pathProblem(path, Object.keys(files));
    if (problem) return problem;
    editFile(path, "");
    revealRange({ file: path, start: 0, end: 0 }, true);
    return undefined;
  }

  return (
    <PromptDialog
      title="Add files"
      label="Name of the new file"
      hint="Such as terraform.tfvars, or modules/network/main.tf to make a folder. You can also drop files and folders on the editor."
      confirm="Create"
      onSubmit={handleSubmit}
      onClose={closeDialog}
    >
      <Chooser>Choose files…</Chooser>
      <Chooser folder>Choose a folder…</Chooser>
    </PromptDialog>
  );
}

function Chooser({ folder, children }: { readonly folder?: boolean; readonly children: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function handleChange(): void {
    bringChosen(input.current!.files!).catch(reportFailure("The files could not be read."));
    closeDialog();
  }

  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" hidden multiple {...(folder && { webkitdirectory: "" })} onChange={handleChange} />
    </>
  );
}
