// What the first plan does without. One module, so that it all arrives together: see late.ts.
export { HistoryButtons } from "../drafts/HistoryButtons.tsx";
export { FindingsPanel } from "../findings/FindingsPanel.tsx";
export { AbovePlan, BelowPlan } from "../output/AroundPlan.tsx";
export { FilteredPlan } from "../output/FilteredPlan.tsx";
export { OtherView } from "../output/OtherView.tsx";
export { StaleNote } from "../output/StaleNote.tsx";
export { ShareButtons } from "../share/ShareButtons.tsx";
export { ColouredText } from "../source/ColouredText.tsx";
export { FileBar } from "../source/FileBar.tsx";
export { FullEditor } from "../source/FullEditor.tsx";
export { CursorButton } from "../stepper/CursorButton.tsx";
export { StepsPanel } from "../steps/StepsPanel.tsx";
export { showStory, showWhy } from "../steps/telling.ts";
export { Splitter } from "../widgets/Splitter.tsx";
export { OpenDialog } from "./OpenDialog.tsx";
export { PlanTools } from "./PlanTools.tsx";
export { ThemeButton } from "./ThemeButton.tsx";
