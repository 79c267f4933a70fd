import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { stepThroughSelection } from "../stepper/CursorButton.tsx";
import { useView } from "../store/view.ts";
import { NO_WORK, useWork } from "../store/work.ts";
import { noteSelection } from "./selection.ts";
import { SourceText } from "./SourceText.tsx";

export interface EditorProps {
  readonly file: string;
  readonly text: string;
}

interface Props extends EditorProps {
  readonly coloured: ReactNode;
  /** `inserted` is the part that was just typed or pasted. */
  readonly onEdit: (file: string, text: string, inserted: string) => void;
}

/**
 * A clear textarea over the coloured text. It is the editor of embeds, and the page's until Monaco arrives, if it never
 * does, and on touch screens, which Monaco does not support.
 */
export function PlainEditor({ file, text, coloured, onEdit }: Props): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  // Tab indents only from a click or an edit until Escape, so that one who is just passing through is not held.
  const tabIndents = useRef(false);
  // What was typed before the draft or link has opened would be replaced by it.
  const loading = useWork(({ work }) => work === NO_WORK);
  const reveal = useView((view) => view.reveal);

  useEffect(() => {
    if (!reveal?.select) return;
    field.current!.focus();
    field.current!.setSelectionRange(reveal.range.start, reveal.range.start);
  }, [reveal]);

  function handleKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    // The command, unlike setting the value, leaves the browser's undo working.
    const insert = (typed: string): unknown =>
      document.execCommand("insertText", false, typed) && event.preventDefault();
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") tabIndents.current = false;
    if (event.key === "Tab" && tabIndents.current && !event.shiftKey && selectionStart === selectionEnd) insert("  ");
    if (event.key !== "Enter") return;
    if (event.altKey) {
      event.preventDefault();
      stepThroughSelection();
    } else {
      const line = value.slice(0, selectionStart).split("\n").at(-1)!;
      insert(`\n${/^[ \t]*/.exec(line)![0]}`);
    }
  }

  return (
    <SourceText key={file} file={file} text={text} coloured={coloured}>
      <textarea
        ref={field}
        className="code"
        aria-label="Source"
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        value={text}
        readOnly={loading}
        onSelect={({ currentTarget: { selectionStart: start, selectionEnd: end } }) =>
          noteSelection({ file, start, end })
        }
        onClick={() => (tabIndents.current = true)}
        onBlur={() => (tabIndents.current = false)}
        onKeyDown={handleKeyDown}
        onChange={({ currentTarget, nativeEvent }) => {
          tabIndents.current = true;
          onEdit(file, currentTarget.value, (nativeEvent as InputEvent).data ?? "");
        }}
      />
    </SourceText>
  );
}
