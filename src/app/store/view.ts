import { create } from "zustand";
import { STATE_FILE, type Range, type Scenario } from "../../core/light.ts";
import { NO_WORK, useWork } from "./work.ts";

export type DialogName =
  "add-files" | "compare" | "drafts" | "files" | "history" | "lessons" | "options" | "report" | "share";

const OUTPUTS = ["plan", "details", "apply", "next", "json", "console", "schema", "triage", "assumptions"] as const;
export type OutputName = (typeof OUTPUTS)[number];

/** What is on screen. */
interface ViewState {
  readonly file: string;
  readonly output: OutputName;
  readonly dialog?: DialogName;
  /** A place to scroll the source to; with `select`, the cursor goes there too. */
  readonly reveal?: { readonly range: Range; readonly select: boolean };
  /** The user has chosen a file or typed since this work was opened, so the source must not move unasked. */
  readonly touched: boolean;
  /** The `storyId` of the cause that the plan is narrowed to. It outlives an edit for as long as the cause does. */
  readonly cause?: string;
  /** The choice that the reader of a lesson has made. Until then, the answer is held back. */
  readonly guess?: number;
}

export const useView = create<ViewState>(() => ({ file: "main.tf", output: "plan", touched: false }));

export function showFile(file: string): void {
  useView.setState({ file, reveal: undefined, touched: true });
}

export function showOutput(output: OutputName): void {
  useView.setState({ output });
}

export function openDialog(dialog: DialogName): void {
  useView.setState({ dialog });
}

export function closeDialog(): void {
  useView.setState({ dialog: undefined });
}

export function revealRange(range: Range, select = false): void {
  if (!Object.hasOwn(useWork.getState().work.scenario.files, range.file)) return;
  useView.setState({ file: range.file, reveal: { range, select } });
}

/** The files in the order of their tabs: the root's first. The state has a tab of its own. */
export function sourceFiles({ files }: Scenario): string[] {
  const rank = (path: string): number =>
    /^(main\.tf|index\.ts|__main__\.py)$/.test(path) ? 0 : path.split("/").length;
  const paths = Object.keys(files).filter((path) => path !== STATE_FILE);
  return paths.length > 0 ? paths.toSorted((a, b) => rank(a) - rank(b)) : ["main.tf"];
}

useWork.subscribe(({ work, opening }, before) => {
  const { file } = useView.getState();
  const opened = opening !== before.opening;
  if (opened || (file !== STATE_FILE && !Object.hasOwn(work.scenario.files, file))) {
    useView.setState({ file: sourceFiles(work.scenario)[0]!, reveal: undefined });
  }
  // A tab that was chosen while the first work loaded was chosen for that work.
  if (opened && (before.work !== NO_WORK || opening.view))
    showOutput(OUTPUTS.find((name) => name === opening.view) ?? "plan");
  useView.setState(opened ? { touched: false, guess: undefined } : { touched: true });
});
