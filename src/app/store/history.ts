import { patchBetween, patched, sizeOf, type Patch } from "./patch.ts";

/** One step of a history. It is plain data, and is stored as it is. */
export interface Revision {
  readonly id: string;
  /** The revision that Undo goes back to. */
  readonly parent?: string;
  readonly label: string;
  readonly time: number;
  /** From the parent's value. One that sets the whole value needs no parent. */
  readonly patch: Patch;
}

/** The run of typing that the newest revision holds, while more may still join it. */
interface Typing<Value> {
  /** The value before the run. */
  readonly base: Value;
  /** The value after the run's last insertion, before anything was erased from it. */
  readonly fullest: Value | undefined;
}

/** Erasing no more characters than this corrects a slip, and is not worth a revision. */
const SLIP = 3;
/** A longer pause in the typing begins a new revision. */
const PAUSE_MS = 10_000;

/** One in so many revisions holds its whole value, so that no value takes long to work out. */
const WHOLE_EVERY = 200;

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (number) => number.toString(36)).join("-");
}

/**
 * Every form that a value has had, as a tree: a change after Undo starts a branch and drops nothing. Each method gives a
 * new history.
 */
export class History<Value> {
  /** Oldest first. */
  readonly revisions: ReadonlyMap<string, Revision>;
  readonly current: Revision;
  readonly value: Value;
  /** Revisions from storage that are so new that the tab which made them may still be typing in them. */
  private readonly unsettled: ReadonlySet<string>;
  private readonly typing: Typing<Value> | undefined;

  private constructor(
    revisions: ReadonlyMap<string, Revision>,
    unsettled: ReadonlySet<string>,
    id: string,
    value: Value,
    typing?: Typing<Value>,
  ) {
    this.revisions = revisions;
    this.unsettled = unsettled;
    this.current = revisions.get(id)!;
    this.value = value;
    this.typing = typing;
  }

  static begin<Value>(value: Value): History<Value> {
    const first = { id: newId(), label: "Opened", time: Date.now(), patch: { set: value } };
    return new History(new Map([[first.id, first]]), new Set(), first.id, value);
  }

  /** At the revision `id` if it is among them, and otherwise at the newest. */
  static of<Value>(stored: readonly Revision[], id?: string): History<Value> {
    const sorted = stored.toSorted((a, b) => a.time - b.time);
    const revisions = new Map(sorted.map((revision) => [revision.id, revision]));
    const current = id !== undefined && revisions.has(id) ? id : sorted.at(-1)!.id;
    const unsettled = sorted.flatMap((revision) => (Date.now() - revision.time < 2 * PAUSE_MS ? revision.id : []));
    return new History(revisions, new Set(unsettled), current, valueIn(revisions, current) as Value);
  }

  /** Where Undo goes. */
  get previous(): Revision | undefined {
    return this.revisions.get(this.current.parent ?? "");
  }

  /** Where Redo goes: into the newest branch. */
  get next(): Revision | undefined {
    return [...this.revisions.values()].findLast(({ parent }) => parent === this.current.id);
  }

  valueAt(id: string): Value {
    return id === this.current.id ? this.value : (valueIn(this.revisions, id) as Value);
  }

  at(id: string): History<Value> {
    return new History(this.revisions, this.unsettled, id, this.valueAt(id));
  }

  /** With a revision of its own for `value`. */
  added(value: Value, label: string): History<Value> {
    return this.with({ id: newId(), parent: this.current.id, label }, this.value, value);
  }

  /** Keystrokes with one label share a revision, for as long as none erases what the others have typed. */
  typed(value: Value, label: string): History<Value> {
    const edit = patchBetween(this.value, value);
    if (!edit) return this;
    const inserted = sizeOf(this.value, edit).inserted > 0 ? value : undefined;
    const { typing, current } = this;
    if (!typing || label !== current.label || Date.now() - current.time > PAUSE_MS)
      return this.with({ id: newId(), parent: current.id, label }, this.value, value, { fullest: inserted });
    const { base, fullest } = typing;
    if (fullest === undefined || sizeOf(fullest, patchBetween(fullest, value)).removed <= SLIP)
      return this.with(current, base, value, { fullest: inserted ?? fullest });
    return this.with(current, base, fullest).typed(value, label);
  }

  private with(
    heading: Pick<Revision, "id" | "parent" | "label">,
    base: Value,
    value: Value,
    typing?: Pick<Typing<Value>, "fullest">,
  ): History<Value> {
    const earlier = this.revisions.get(heading.id);
    // A patch from an unsettled revision would give nonsense if another tab went on to change that revision.
    const isWhole = earlier
      ? "set" in earlier.patch
      : this.unsettled.has(heading.parent!) || this.revisions.size % WHOLE_EVERY === 0;
    const patch = isWhole ? { set: value } : (patchBetween(base, value) ?? { keys: [] });
    // Times give the order in storage, so no two are equal.
    const time = Math.max(Date.now(), this.current.time + 0.001);
    const revisions = new Map(this.revisions).set(heading.id, { ...heading, time, patch });
    return new History(revisions, this.unsettled, heading.id, value, typing && { ...typing, base });
  }
}

function valueIn(revisions: ReadonlyMap<string, Revision>, id: string): unknown {
  const patches: Patch[] = [];
  for (let revision = revisions.get(id)!; ; revision = revisions.get(revision.parent!)!) {
    patches.push(revision.patch);
    if ("set" in revision.patch) return patches.reduceRight<unknown>(patched, undefined);
  }
}
