import type { Phase, Traced } from "./work.ts";

type Entry<Event> = Traced<Event> | Run<Event>;

/** The events of one step, which a later walk can add to its log in one go. */
export interface Run<Event = unknown> {
  readonly entries: readonly Entry<Event>[];
  readonly size: number;
}

/** The events of a plan or an apply, in order. */
export class Log<Event = unknown> {
  private readonly entries: Entry<Event>[] = [];
  /** Of the events, where `length` counts a run as one. */
  size = 0;
  private readonly grown: () => void;
  private readonly phase: Phase | undefined;
  private flat: Traced<Event>[] | undefined;

  /** `grown` may stop the work by throwing. With a `phase`, runs that another phase made count as this one's. */
  constructor(grown: () => void, phase?: Phase) {
    this.grown = grown;
    this.phase = phase;
  }

  get length(): number {
    return this.entries.length;
  }

  add(entry: Entry<Event>, size: number = 1): void {
    this.entries.push(entry);
    this.size += size;
    this.grown();
  }

  /** Ties up what was added since the log had this length and size. */
  bundle(length: number, size: number): Run<Event> {
    const run = { entries: this.entries.splice(length), size: this.size - size };
    this.entries.push(run);
    return run;
  }

  /** Only for a log that is finished. */
  events(): readonly Traced<Event>[] {
    if (!this.flat) this.unpack(this.entries, (this.flat = []));
    return this.flat;
  }

  private unpack(entries: readonly Entry<Event>[], into: Traced<Event>[], phase?: Phase): void {
    for (const entry of entries) {
      if ("entries" in entry) this.unpack(entry.entries, into, this.phase);
      else if (!phase || entry.site.phase === phase) into.push(entry);
      else into.push({ event: entry.event, site: { ...entry.site, phase } });
    }
  }
}
