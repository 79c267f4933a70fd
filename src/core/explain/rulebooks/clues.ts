import { isFailure } from "../../base/index.ts";
import { isPending, type Action, type Plan, type ResourceChange } from "../../plans/index.ts";
import { isRecord, isSequence, type Value } from "../../values/index.ts";
import { differencesOf, type Difference } from "../causes/differences.ts";
import type { History } from "../history.ts";
import { alike, editedSequences, isEdit, type EditedSequence } from "../read/compare.ts";
import type { EventOf } from "../read/trace.ts";

type EventKind = History["events"][number]["event"]["kind"];

/** What can be seen of a plan at a glance, without any rule. */
export class Clues {
  readonly plan: Plan;
  readonly history: History | undefined;
  /** Those of the plan, and of the plan after its apply. */
  readonly changes: readonly ResourceChange[];
  /** The updates and replacements among them. */
  readonly edits: readonly ResourceChange[];
  readonly sequences: readonly EditedSequence[];
  /** Of the plan itself. */
  readonly differences: readonly Difference[];
  /** Of the simulated errors of all phases. One that has no code stands as "". */
  readonly codes: readonly string[];

  constructor(plan: Plan, history: History | undefined) {
    this.plan = plan;
    this.history = history;
    this.changes = [...plan.resources, ...(history?.next?.resources ?? [])].filter(isPending);
    this.edits = this.changes.filter(isEdit);
    this.sequences = this.edits.flatMap(editedSequences).filter(({ before, after }) => !alike(before, after));
    this.differences = plan.resources.filter(isEdit).flatMap(differencesOf);
    this.codes = [history?.plan, history?.applied, history?.next]
      .flatMap((outcome) => outcome?.diagnostics ?? [])
      .flatMap((diagnostic) => (isFailure(diagnostic) ? (diagnostic.code ?? "") : []));
  }

  saw<Kind extends EventKind>(kind: Kind, matches: (event: EventOf<Kind>) => unknown = () => true): boolean {
    return this.history?.events.some(({ event }) => event.kind === kind && matches(event as EventOf<Kind>)) ?? false;
  }

  called(name: string, matches: (event: EventOf<"called">) => unknown = () => true): boolean {
    return this.saw("called", (event) => event.name === name && matches(event));
  }

  failed(code: RegExp): boolean {
    return this.codes.some((each) => code.test(each));
  }

  /** In the simulation, or in the output that was read. */
  printed(code: string): boolean {
    return this.codes.includes(code) || this.plan.diagnostics.some((diagnostic) => diagnostic.code === code);
  }

  /** In the plan itself, which is all that has causes. */
  does(action: Action): boolean {
    return this.plan.resources.some((change) => change.action === action);
  }

  get isEdited(): boolean {
    return this.plan.resources.some(isEdit);
  }
}

export function hasElementWithComma(value: Value): boolean {
  return isSequence(value) && value.items.some((item) => item.kind === "string" && item.value.includes(","));
}

export function holdsRecord(value: Value): boolean {
  return isRecord(value) && [...value.entries.values()].some(isRecord);
}

/** Of the arguments of `lookup`. */
export function lacksKey([map, key]: readonly Value[]): boolean {
  return !!map && isRecord(map) && key?.kind === "string" && !map.entries.has(key.value);
}
