import { append, startsWithPath, type Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import type { ProviderNote } from "../../providers/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { editedSequences, type EditedSequence } from "./compare.ts";
import type { Argument } from "./flow.ts";
import { settingOf } from "./sets.ts";
import { perTrace, type Trace } from "./trace.ts";

/** One plan's changes, simulated or reported. */
export interface Changes {
  readonly changes: readonly ResourceChange[];
  readonly sequences: readonly EditedSequence[];
  /** Lists are printed index by index, so an element that moves shows as changed. */
  readonly byPosition: boolean;
  /** Absent for a reported plan. It adds places, releases and fixes, never the finding itself. */
  readonly trace?: Trace;
  /** Nothing tells a list from a set, as in plan JSON. */
  readonly isShapeless?: boolean;
  /** It is the plan after apply. */
  readonly next?: boolean;
}

/** The plan, and in a simulation also the plan after its apply. */
export const plansOf: (inquiry: Inquiry) => Changes[] = perInquiry(({ plan, trace }) => {
  const byPosition = plan.byPosition || trace?.terraform011 || trace?.pulumi || false;
  return [plan, trace?.history.next].flatMap((each, index) => {
    const changes = each?.resources;
    return changes
      ? {
          changes,
          sequences: changes.flatMap(editedSequences),
          byPosition,
          isShapeless: each.readFrom === "json",
          trace,
          next: index > 0,
        }
      : [];
  });
});

/** A part of a change as an argument, with the place of its expression or else of its resource. */
export function argumentOf(trace: Trace | undefined, { address, range }: ResourceChange, path: Path): Argument {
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
export function nextChange(trace: Trace | undefined, address: string): ResourceChange | undefined {
  return trace && nextChanges(trace).get(address);
}
