import { useEffect, useId, useRef, type ReactNode } from "react";
import { closeDialog } from "../store/view.ts";
import "./dialog.css";

interface Props {
  readonly title: string;
  readonly size?: "small" | "medium" | "large";
  readonly onClose?: () => void;
  readonly children: ReactNode;
}

/** Open for as long as it is rendered. Focus starts on the child with `data-autofocus`, and returns when it closes. */
export function Dialog({ title, size = "medium", onClose = closeDialog, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} className={size} aria-labelledby={heading} closedby="any" onClose={onClose}>
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button type="button" className="quiet icon" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
