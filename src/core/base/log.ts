import type { Phase, Traced } from "./work.ts";

interface Kinded {
  readonly kind: string;
}

type Entry<Event> = Traced<Event> | Run<Event>;

/** The events of one step, which a later walk can add to its log in one go. */
export class Run<Event = Kinded> {
  readonly entries: readonly Entry<Event>[];
  readonly size: number;
  /** The bits of the kinds that it holds. */
  readonly kinds: number;

  constructor(entries: readonly Entry<Event>[], size: number, kinds: number) {
    this.entries = entries;
    this.size = size;
    this.kinds = kinds;
  }
}

const bits = new Map<string, number>();

/** Past 32 kinds some share a bit, which does no harm. */
function bitOf(kind: string): number {
  let bit = bits.get(kind);
  if (!bit) bits.set(kind, (bit = 1 << bits.size));
  return bit;
}

/** The events of a plan or an apply, in order. */
export class Log<Event extends Kinded = Kinded> {
  /** Of the events, where `length` counts a run as one. */
  size = 0;
  private readonly entries: Entry<Event>[] = [];
  private readonly grown: () => void;
  private readonly phase: Phase | undefined;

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
    const entries = this.entries.splice(length);
    let kinds = 0;
    for (const entry of entries) kinds |= entry instanceof Run ? entry.kinds : bitOf(entry.event.kind);
    const run = new Run(entries, this.size - size, kinds);
    this.entries.push(run);
    return run;
  }

  /** With a `kind`, the runs that have no event of it are left out. */
  events(kind?: Event["kind"]): Traced<Event>[] {
    const wanted = kind ? bitOf(kind) : ~0;
    const events: Traced<Event>[] = [];
    const unpack = (entries: readonly Entry<Event>[], phase?: Phase): void => {
      for (const entry of entries) {
        if (entry instanceof Run) {
          if (entry.kinds & wanted) unpack(entry.entries, this.phase);
        } else if (!phase || entry.site.phase === phase) events.push(entry);
        else events.push({ event: entry.event, site: { ...entry.site, phase } });
      }
    };
    unpack(this.entries);
    return events;
  }
}
