import { append, startsWithPath, type Path } from "../../base/index.ts";
import type { ProviderNote } from "../../providers/index.ts";
import type { Change } from "../change.ts";
import { editedSequences, type EditedSequence } from "./compare.ts";
import type { Argument } from "./flow.ts";
import { settingOf } from "./sets.ts";
import { perTrace, type Trace } from "./trace.ts";

/** One plan's changes, simulated or reported. */
export interface Changes {
  readonly changes: readonly Change[];
  readonly sequences: readonly EditedSequence[];
  /** Lists are printed index by index, so an element that moves shows as changed. */
  readonly byPosition: boolean;
  /** Absent for a reported plan. It adds places, releases and fixes, never the finding itself. */
  readonly trace?: Trace;
  /** It is the plan after apply. */
  readonly next?: boolean;
}

export function changesOf(changes: readonly Change[], more: Omit<Changes, "changes" | "sequences">): Changes {
  return { changes, sequences: changes.flatMap(editedSequences), ...more };
}

/** A part of a change as an argument, with the place of its expression or else of its resource. */
export function argumentOf(trace: Trace | undefined, { address, range }: Change, path: Path): Argument {
  return { address, path, range: (trace && settingOf(trace, { address, path })?.site.range) ?? range };
}

const notesByAddress = perTrace((trace) => {
  const notes = new Map<string, ProviderNote[]>();
  for (const { event, site } of [...trace.events("request-sent", "apply"), ...trace.events("api-answered", "apply")]) {
    for (const note of event.notes) append(notes, site.address, note);
  }
  return notes;
});

/** What the provider or the API did to an argument during apply. */
export function notesOn(trace: Trace | undefined, { address, path }: Argument): ProviderNote[] {
  const notes = trace && notesByAddress(trace).get(address);
  return notes?.filter((note) => startsWithPath(path, note.path) || startsWithPath(note.path, path)) ?? [];
}

const nextChanges = perTrace(
  ({ history }) => new Map(history.next?.resources.map((change) => [change.address, change])),
);

/** What the plan after apply does with an instance. */
export function nextChange(trace: Trace | undefined, address: string): Change | undefined {
  return trace && nextChanges(trace).get(address);
}
