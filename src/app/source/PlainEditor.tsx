import { useEffect, useRef, type ReactNode } from "react";
import { useLate } from "../shell/late.ts";
import { useView } from "../store/view.ts";
import { NO_WORK, useWork } from "../store/work.ts";
import { noteSelection } from "./selection.ts";
import { SourceText } from "./SourceText.tsx";
import { handleTyping } from "./typing.ts";

export interface EditorProps {
  readonly file: string;
  readonly text: string;
}

/** The editor until Monaco arrives, if it never does, and on touch screens, which Monaco does not support. */
export function PlainEditor({ file, text }: EditorProps): ReactNode {
  const late = useLate();
  const field = useRef<HTMLTextAreaElement>(null);
  // What was typed before the draft or link has opened would be replaced by it.
  const loading = useWork(({ work }) => work === NO_WORK);
  const reveal = useView((view) => view.reveal);

  useEffect(() => {
    if (!reveal?.select) return;
    field.current!.focus();
    field.current!.setSelectionRange(reveal.range.start, reveal.range.start);
  }, [reveal]);

  return (
    <SourceText key={file} file={file} text={text} coloured={late && <late.ColouredText file={file} text={text} />}>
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
        onChange={(event) => handleTyping(file, event.target.value, (event.nativeEvent as InputEvent).data ?? "")}
      />
    </SourceText>
  );
}
