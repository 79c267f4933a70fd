import { lazy, type ComponentType, type ReactNode } from "react";
import { useView, type DialogName } from "../store/view.ts";
import { Boundary } from "../widgets/Boundary.tsx";

/** Each loads when it is first opened, and renders a `Dialog`. */
const DIALOGS: Readonly<Record<DialogName, ComponentType>> = {
  "add-files": lazy(() => import("../files/AddFilesDialog.tsx")),
  compare: lazy(() => import("../compare/CompareDialog.tsx")),
  drafts: lazy(() => import("../drafts/DraftsDialog.tsx")),
  files: lazy(() => import("../files/FilesDialog.tsx")),
  history: lazy(() => import("../drafts/HistoryDialog.tsx")),
  lessons: lazy(() => import("../lessons/GalleryDialog.tsx")),
  options: lazy(() => import("../options/OptionsDialog.tsx")),
  report: lazy(() => import("../triage/ReportDialog.tsx")),
  share: lazy(() => import("../share/ShareDialog.tsx")),
};

export function OpenDialog(): ReactNode {
  const name = useView((view) => view.dialog);
  if (!name) return null;
  const Dialog = DIALOGS[name];
  return (
    <Boundary key={name} fallback={null}>
      <Dialog />
    </Boundary>
  );
}
