import type { ReactNode } from "react";
import { dismiss, useNotices } from "../store/notices.ts";
import { classes } from "./classes.ts";

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices" role="status">
      {notices.map(({ id, text, tone, action }) => (
        <div key={id} className={classes("notice", tone)} role={tone === "problem" ? "alert" : undefined}>
          <p>{text}</p>
          {action && (
            <button
              type="button"
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <button type="button" className="quiet icon" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
