import { create } from "zustand";
import { cleanText, hasCode, STATE_FILE, withLineEndsOf, type Link, type Scenario } from "../../core/light.ts";
import type { Repair } from "../../core/triage/index.ts";
import { History } from "./history.ts";
import { dismiss, notify } from "./notices.ts";
import { spliceBetween } from "./patch.ts";
import { releaseLabel, releasesAfterEdit, withRelease } from "./releases.ts";

/** What the user is working on, and all that a draft holds. */
export interface Work {
  readonly scenario: Scenario;
  /** The pickers that the user has set: `terraform`, or a provider's name. */
  readonly picked: readonly string[];
  readonly title?: string;
  readonly note?: string;
  /** The id of the lesson that this began as. */
  readonly lesson?: string;
  /** The title and note that the lesson gave. They describe its own scenario, so they go when that is changed. */
  readonly lessonWords?: { readonly title: string; readonly note: string };
  /** What was changed to make the report in `scenario.reported` run. */
  readonly repairs?: readonly Repair[];
}

/** What a link or a reload opens on: the output tab, and a step of a story. */
export interface Bookmark {
  readonly view?: string;
  readonly step?: Link["step"];
}

interface WorkState {
  readonly work: Work;
  /** Every earlier form of `work`. */
  readonly history: History<Work>;
  /** Where the page was to open. It is a new object when other work is opened, and not when this is edited. */
  readonly opening: Bookmark;
  /** The work as it was when it was opened. */
  readonly opened: Work;
  /** Counts the pastes that replaced most of a file. What was said of the text before one no longer holds. */
  readonly rewrites: number;
}

/** Before anything is opened. It is never planned. */
export const NO_WORK: Work = { scenario: { files: {} }, picked: [] };

export const useWork = create<WorkState>(() => ({
  work: NO_WORK,
  history: History.begin(NO_WORK),
  opening: {},
  opened: NO_WORK,
  rewrites: 0,
}));

export function useScenario(): Scenario {
  return useWork(({ work }) => work.scenario);
}

export function currentScenario(): Scenario {
  return useWork.getState().work.scenario;
}

/** A file may be called `constructor`. */
export function fileText({ files }: Scenario, path: string): string | undefined {
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

/** The text of a report that holds only output, and so has no plan but its own. */
export function bareReport({ files, reported, plan }: Scenario): string | undefined {
  return Object.keys(files).length === 0 && plan === undefined ? reported : undefined;
}

export function isPlanAlone(scenario: Scenario): boolean {
  return scenario.plan !== undefined && !hasCode(scenario);
}

/** Opens other work, with a history of its own. The page does it through drafts/navigation.ts. */
export function showWork(work: Work, bookmark: Bookmark = {}): void {
  showHistory(History.begin(work), bookmark);
}

export function showHistory(history: History<Work>, { view, step }: Bookmark): void {
  dismiss("undo");
  useWork.setState({ work: history.value, history, opening: { view, step }, opened: history.value });
}

function setHistory(history: History<Work>): void {
  // The notice's Undo would now take back another change than the one that it names.
  dismiss("undo");
  useWork.setState({ work: history.value, history });
}

function revised(work: Work, change: Partial<Work>): Work {
  const kept = (key: "title" | "note"): string | undefined =>
    change.scenario && work[key] === work.lessonWords?.[key] ? undefined : work[key];
  return { ...work, ...(work.lessonWords && { title: kept("title"), note: kept("note") }), ...change };
}

/** A change that the user types or sets, and so needs no notice. `label` names its step in the history. */
export function updateWork(change: Partial<Work>, label = `Changed the ${Object.keys(change).join(", ")}`): void {
  const { work, history } = useWork.getState();
  setHistory(history.typed(revised(work, change), label));
}

export function updateScenario(change: Partial<Scenario>, label: string): void {
  updateWork({ scenario: { ...currentScenario(), ...change } }, label);
}

/**
 * A change that the user did not type. It is a step of its own, named by the first sentence of its announcement. If it was worked out from an older
 * text, use `mergeChange`.
 */
export function changeWork(change: Partial<Work>, announcement: string): void {
  const { work, history } = useWork.getState();
  setHistory(history.added(revised(work, change), announcement.replace(/\.( .*)?$/s, "")));
  notify({ id: "undo", text: announcement, action: { label: "Undo", run: undo } });
}

export function changeScenario(scenario: Scenario, announcement: string): void {
  changeWork({ scenario }, announcement);
}

export function restoreRevision(id: string | undefined): void {
  if (id !== undefined) setHistory(useWork.getState().history.at(id));
}

export function undo(): void {
  restoreRevision(useWork.getState().history.previous?.id);
}

export function redo(): void {
  restoreRevision(useWork.getState().history.next?.id);
}

export function noteRewrite(): void {
  useWork.setState(({ rewrites }) => ({ rewrites: rewrites + 1 }));
}

/** More characters than this at once were not typed. */
const LONGEST_TYPED = 40;

export function editFile(path: string, text: string): void {
  const { scenario, picked } = useWork.getState().work;
  const before = fileText(scenario, path);
  const files = { ...scenario.files, [path]: withLineEndsOf(before ?? "", text) };
  if (path === STATE_FILE && text === "") delete files[STATE_FILE];
  const { start, end, text: inserted } = spliceBetween(cleanText(before ?? ""), text);
  const pasted = inserted.length > LONGEST_TYPED;
  if (pasted && path !== STATE_FILE && end - start >= (before ?? "").length / 2) noteRewrite();
  const verb = pasted ? "Pasted into" : before === undefined ? "Created" : "Edited";
  updateScenario({ files, ...releasesAfterEdit(scenario, picked, path, before ?? "", text) }, `${verb} ${path}`);
}

/** Without a release, the configuration decides again. */
export function pickRelease(name: string, release: string | undefined): void {
  const { scenario, picked } = useWork.getState().work;
  const others = picked.filter((other) => other !== name);
  updateWork(
    { scenario: withRelease(scenario, name, release), picked: release ? [...others, name] : others },
    `Picked ${releaseLabel(name)} ${release ?? "as pinned"}`,
  );
}
