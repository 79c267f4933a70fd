import { create } from "zustand";
import { STATE_FILE, type Scenario, type StepName } from "../../core/light.ts";
import type { Repair } from "../../core/triage/index.ts";
import { dismiss, notify } from "./notices.ts";
import { releasesAfterEdit, withRelease } from "./releases.ts";

/** What the user is working on, and all that a draft holds. */
export interface Work {
  readonly scenario: Scenario;
  /** The pickers that the user has set: `terraform`, or a provider's name. */
  readonly picked: readonly string[];
  readonly title?: string;
  readonly note?: string;
  /** The id of the lesson that this began as. */
  readonly lesson?: string;
  /** What was changed to make the report in `scenario.reported` run. */
  readonly repairs?: readonly Repair[];
}

interface WorkState {
  readonly work: Work;
  /** Changes when other work is opened, and not when this is edited. */
  readonly opening: { readonly step?: StepName };
}

/** Before anything is opened. It is never planned. */
export const NO_WORK: Work = { scenario: { files: {} }, picked: [] };

export const useWork = create<WorkState>(() => ({ work: NO_WORK, opening: {} }));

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
export function bareReport({ files, reported }: Scenario): string | undefined {
  return Object.keys(files).length === 0 ? reported : undefined;
}

export function showWork(work: Work, step?: StepName): void {
  dismiss("undo");
  useWork.setState({ work, opening: { step } });
}

export function updateWork(change: Partial<Work>): void {
  // Undoing an earlier change would now take this one with it.
  dismiss("undo");
  useWork.setState(({ work }) => ({ work: { ...work, ...change } }));
}

export function updateScenario(change: Partial<Scenario>): void {
  updateWork({ scenario: { ...currentScenario(), ...change } });
}

/** A change that the user did not type: it is announced, and can be undone. */
export function changeWork(change: Partial<Work>, announcement: string): void {
  const { work } = useWork.getState();
  updateWork(change);
  notify({ id: "undo", text: announcement, action: { label: "Undo", run: () => updateWork(work) } });
}

export function changeScenario(scenario: Scenario, announcement: string): void {
  changeWork({ scenario }, announcement);
}

export function editFile(path: string, text: string): void {
  const { scenario, picked } = useWork.getState().work;
  const files = { ...scenario.files, [path]: text };
  if (path === STATE_FILE && text === "") delete files[STATE_FILE];
  updateScenario({ files, ...releasesAfterEdit(scenario, picked, path, fileText(scenario, path) ?? "", text) });
}

/** Without a release, the configuration decides again. */
export function pickRelease(name: string, release: string | undefined): void {
  const { scenario, picked } = useWork.getState().work;
  const others = picked.filter((other) => other !== name);
  updateWork({ scenario: withRelease(scenario, name, release), picked: release ? [...others, name] : others });
}
