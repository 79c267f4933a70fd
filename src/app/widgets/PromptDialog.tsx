import { useState, type ReactNode, type SyntheticEvent } from "react";
import { Dialog } from "./Dialog.tsx";

interface Props {
  readonly title: string;
  readonly label: string;
  readonly hint: string;
  readonly initial?: string;
  readonly confirm: string;
  /** Returns what is wrong with the text, or nothing once it has been used. */
  readonly onSubmit: (text: string) => string | undefined;
  readonly onClose: () => void;
  /** More buttons. */
  readonly children?: ReactNode;
}

/** Asks for one line of text. */
export function PromptDialog({
  title,
  label,
  hint,
  initial = "",
  confirm,
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState<string>();

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    const found = onSubmit(text.trim());
    if (found) setProblem(found);
    else onClose();
  }

  return (
    <Dialog title={title} size="small" onClose={onClose}>
      <form className="stack" onSubmit={handleSubmit}>
        <label className="field">
          {label}
          <input
            data-autofocus
            className="code"
            value={text}
            spellCheck={false}
            autoCapitalize="off"
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <p className={problem ? "error-text" : "hint"} role="status">
          {problem ?? hint}
        </p>
        <div className="row">
          <button className="primary">{confirm}</button>
          {children}
        </div>
      </form>
    </Dialog>
  );
}
