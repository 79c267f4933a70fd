import { useState, type ReactNode } from "react";
import { cleanText } from "../../core/light.ts";
import { FileTabs } from "../files/FileTabs.tsx";
import { EditView } from "../lessons/EditView.tsx";
import { ColouredText } from "../source/ColouredText.tsx";
import { PlainEditor } from "../source/PlainEditor.tsx";
import { CursorButton } from "../stepper/CursorButton.tsx";
import { useView } from "../store/view.ts";
import { editFile, fileText, useScenario, useWork, type Work } from "../store/work.ts";
import { replaceWork, useAuthor, useEdited } from "./opening.ts";

export function Source(): ReactNode {
  const file = useView((view) => view.file);
  const text = cleanText(fileText(useScenario(), file) ?? "");
  const [entered, setEntered] = useState(false);
  const edit = useAuthor((author) => author.edit);
  const edited = useEdited();

  return (
    <section className="pane embed-source" aria-label="Configuration">
      <div className="embed-bar">
        <FileTabs readOnly />
        <span className="grow" />
        {entered ? <CursorButton /> : <span className="hint">Click to edit</span>}
        <ResetButton />
      </div>
      <div className="pane-body" role="tabpanel" aria-label="Open file" onFocus={() => setEntered(true)}>
        <PlainEditor file={file} text={text} coloured={<ColouredText file={file} text={text} />} onEdit={editFile} />
      </div>
      {!edited && <EditView edit={edit} />}
    </section>
  );
}

/** After a reset, the same button brings the reader's text back. */
function ResetButton(): ReactNode {
  const edited = useEdited();
  const [setAside, setSetAside] = useState<Work>();
  if (!edited && !setAside) return null;
  const swap = (): void => {
    setSetAside(edited ? useWork.getState().work : undefined);
    replaceWork(edited ? useAuthor.getState().work : setAside!);
  };
  return (
    <button type="button" className="small" onClick={swap}>
      {edited ? "Reset" : "Undo reset"}
    </button>
  );
}
