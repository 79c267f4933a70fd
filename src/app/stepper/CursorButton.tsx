import type { ReactNode } from "react";
import { currentSelection } from "../source/selection.ts";
import { useResults } from "../store/results.ts";
import { useView } from "../store/view.ts";
import { stepThrough } from "./step-through.ts";

export function stepThroughSelection(): void {
  const { file } = useView.getState();
  const { start, end } = currentSelection(file);
  stepThrough({ file, offset: start, end });
}

export function CursorButton(): ReactNode {
  const isTerraform = useResults(({ shown }) => shown?.releases.tool === "terraform");
  return (
    isTerraform && (
      <button
        type="button"
        className="quiet small"
        title="Step through the expression at the cursor (Alt+Enter)"
        onClick={stepThroughSelection}
      >
        Step through
      </button>
    )
  );
}
