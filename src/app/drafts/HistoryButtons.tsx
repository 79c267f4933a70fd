import { useEffect, type ReactNode } from "react";
import { openDialog } from "../store/view.ts";
import { redo, undo, useWork } from "../store/work.ts";

/** In a field these keys are the field's own, and go back a word at a time. */
function handleKeyDown(event: KeyboardEvent): void {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || (event.target as Element).closest("input, textarea, dialog")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

export function HistoryButtons(): ReactNode {
  const undone = useWork(({ history }) => history.previous && history.current.label);
  const redone = useWork(({ history }) => history.next?.label);

  useEffect(() => {
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  }, []);

  return (
    <div className="history-buttons">
      <IconButton
        label="Undo the last change"
        about={undone}
        onClick={undo}
        path="M6 3 2.5 6.5 6 10M3 6.5h7a3.5 3.5 0 0 1 0 7H7"
      />
      <IconButton
        label="Redo the change"
        about={redone}
        onClick={redo}
        path="M10 3l3.5 3.5L10 10M13 6.5H6a3.5 3.5 0 0 0 0 7h3"
      />
      <IconButton
        label="History"
        about="every earlier form of this draft"
        onClick={() => openDialog("history")}
        path="M8 4.5V8l2.5 1.5M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13"
      />
    </div>
  );
}

interface IconButtonProps {
  readonly label: string;
  /** What it would act on. Without that it is off, but keeps the focus. */
  readonly about: string | undefined;
  readonly path: string;
  readonly onClick: () => void;
}

function IconButton({ label, about, path, onClick }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="quiet icon"
      aria-label={label}
      aria-disabled={about === undefined}
      title={about === undefined ? label : `${label}: ${about}`}
      onClick={onClick}
    >
      <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden>
        <path d={path} fill="none" stroke="currentColor" strokeWidth="1.5" strokeLinecap="round" />
      </svg>
    </button>
  );
}
