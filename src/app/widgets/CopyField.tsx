import { useId, useRef, useState, type ReactNode } from "react";
import { copyText } from "./clipboard.ts";

interface Props {
  readonly label: string;
  readonly text: string;
  readonly rows?: number;
}

/** Text to take away, which can be copied by hand where the clipboard is denied. */
export function CopyField({ label, text, rows = 1 }: Props): ReactNode {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<{ readonly text: string; readonly copied: boolean }>();

  async function handleCopy(): Promise<void> {
    const copied = await copyText(text);
    if (!copied) field.current?.select();
    setOutcome({ text, copied });
  }

  return (
    <div className="copy-field">
      <label htmlFor={id}>{label}</label>
      <span className="hint" role="status">
        {outcome?.text === text && (outcome.copied ? "Copied" : "The clipboard is blocked: copy the selected text.")}
      </span>
      <textarea
        ref={field}
        id={id}
        className="code"
        readOnly
        rows={rows}
        wrap="off"
        value={text}
        onFocus={(event) => event.target.select()}
      />
      <button type="button" aria-label={`Copy ${label}`} onClick={() => void handleCopy()}>
        Copy
      </button>
    </div>
  );
}
