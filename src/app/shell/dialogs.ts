import { lazy, type ComponentType } from "react";

/** What `openDialog` can open. Each loads when it is first opened, and renders a `Dialog`. */
export const DIALOGS: Readonly<Record<string, ComponentType>> = {
  "add-files": lazy(() => import("../files/AddFilesDialog.tsx")),
  compare: lazy(() => import("../compare/CompareDialog.tsx")),
  drafts: lazy(() => import("../drafts/DraftsDialog.tsx")),
  files: lazy(() => import("../files/FilesDialog.tsx")),
  lessons: lazy(() => import("../lessons/GalleryDialog.tsx")),
  report: lazy(() => import("../triage/ReportDialog.tsx")),
  share: lazy(() => import("../share/ShareDialog.tsx")),
};
