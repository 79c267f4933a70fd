import type { ReactNode } from "react";
import { openDialog } from "../store/view.ts";
import { ReplyButton } from "../triage/ReplyButton.tsx";
import { Pickers } from "./Pickers.tsx";

/** The header's controls that are about a plan. */
export function PlanTools(): ReactNode {
  return (
    <>
      <Pickers />
      <button type="button" onClick={() => openDialog("compare")}>
        Compare versions
      </button>
      <ReplyButton />
    </>
  );
}
