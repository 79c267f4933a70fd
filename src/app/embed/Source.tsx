import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { cleanText } from "../../core/light.ts";
import { FileTabs } from "../files/FileTabs.tsx";
import { EditView } from "../lessons/EditView.tsx";
import { ColouredText } from "../source/ColouredText.tsx";
import { noteSelection } from "../source/selection.ts";
import { SourceText } from "../source/SourceText.tsx";
import { CursorButton, stepThroughSelection } from "../stepper/CursorButton.tsx";
import { useView } from "../store/view.ts";
import { editFile, fileText, useScenario, useWork, type Work } from "../store/work.ts";
import { replaceWork, useAuthor, useEdited } from "./opening.ts";

/** Enter keeps the line's indentation. The command, unlike setting the value, leaves the browser's undo working. */
function handleKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart } = event.currentTarget;
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
  if (event.altKey) {
    event.preventDefault();
    stepThroughSelection();
    return;
  }
  const line = value.slice(0, selectionStart).split("\n").at(-1)!;
  if (document.execCommand("insertText", false, `\n${/^[ \t]*/.exec(line)![0]}`)) event.preventDefault();
}

/** The configuration. The reader types into a clear textarea that lies over the coloured text. */
export function Source(): ReactNode {
  const file = useView((view) => view.file);
  const reveal = useView((view) => view.reveal);
  const text = cleanText(fileText(useScenario(), file) ?? "");
  const [entered, setEntered] = useState(false);
  const edit = useAuthor((author) => author.edit);
  const edited = useEdited();
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (!reveal?.select) return;
    field.current!.focus();
    field.current!.setSelectionRange(reveal.range.start, reveal.range.start);
  }, [reveal]);

  return (
    <section className="pane embed-source" aria-label="Configuration">
      <div className="embed-bar">
        <FileTabs readOnly />
        <span className="grow" />
        {entered ? <CursorButton /> : <span className="hint">Click to edit</span>}
        <ResetButton />
      </div>
      <div className="pane-body" role="tabpanel" aria-label="Open file">
        <SourceText key={file} file={file} text={text} coloured={<ColouredText file={file} text={text} />}>
          <textarea
            ref={field}
            className="code"
            aria-label="Source"
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            autoCorrect="off"
            value={text}
            onSelect={({ currentTarget: { selectionStart: start, selectionEnd: end } }) =>
              noteSelection({ file, start, end })
            }
            onFocus={() => setEntered(true)}
            onKeyDown={handleKeyDown}
            onChange={(event) => editFile(file, event.currentTarget.value)}
          />
        </SourceText>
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
