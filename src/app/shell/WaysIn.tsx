import type { ReactNode } from "react";
import { BLANK, EXAMPLE } from "../drafts/example.ts";
import { openWork } from "../drafts/navigation.ts";
import { openDialog, revealRange } from "../store/view.ts";
import { useWork } from "../store/work.ts";

function startEmpty(): void {
  openWork(BLANK);
  revealRange({ file: "main.tf", start: 0, end: 0 }, true);
}

/** Above the example that a first visit opens on. It stays while that is edited, so that nothing moves under the cursor. */
export function WaysIn(): ReactNode {
  const isExample = useWork(({ opened }) => opened === EXAMPLE);
  if (!isExample) return null;
  return (
    <div className="ways-in" role="group" aria-label="Ways in">
      <p>
        <strong>See what Terraform would do, and why.</strong>
      </p>
      <button type="button" onClick={startEmpty}>
        Paste a configuration
      </button>
      <button type="button" onClick={() => openDialog("report")}>
        Paste a plan or report
      </button>
      <button type="button" onClick={() => openDialog("lessons")}>
        Learn
      </button>
    </div>
  );
}
