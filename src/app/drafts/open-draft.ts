import { newId, type History, type Revision } from "../store/history.ts";
import type { Bookmark, Work } from "../store/work.ts";
import { headingOf } from "./draft.ts";
import { writeDraft } from "./storage.ts";

/** Work that this tab has shown, and how much of its history is in storage. */
export class OpenDraft {
  id = newId();
  history: History<Work>;
  /** Where the user was when other work was opened. */
  bookmark: Bookmark = {};
  /** The history as it was when all of it was last safe: in storage, or unedited since it came from a link. */
  private safe: History<Work>;
  private written = new WeakSet<Revision>();
  /** The last write was refused. */
  failed = false;

  constructor(history: History<Work>) {
    this.history = this.safe = history;
  }

  /** If another tab has the draft open, this one gets a copy, which is stored when it is first edited. */
  static async stored(id: string, history: History<Work>): Promise<OpenDraft> {
    const draft = new OpenDraft(history);
    if (await claim(id)) Object.assign(draft, { id, written: new WeakSet(history.revisions.values()) });
    return draft;
  }

  get unsaved(): boolean {
    return this.failed || this.history !== this.safe;
  }

  async save(): Promise<void> {
    const { id, history } = this;
    const revisions = [...history.revisions.values()].filter((revision) => !this.written.has(revision));
    for (const revision of revisions) this.written.add(revision);
    void claim(id);
    try {
      const count = await writeDraft({ heading: headingOf(id, history.current.id, history.value), revisions });
      // The draft was deleted since the last write, and the new revisions are patches of those that went.
      if (count < history.revisions.size && revisions.length < history.revisions.size) {
        this.written = new WeakSet();
        return await this.save();
      }
      [this.safe, this.failed] = [history, false];
    } catch {
      for (const revision of revisions) this.written.delete(revision);
      this.failed = true;
    }
  }
}

const claims = new Map<string, Promise<boolean>>();

/** The tab that is being reloaded may take this long to let go. */
const HANDOVER_MS = 300;

/** Takes a draft for as long as this tab lives. False if another has it. Without locks, tabs share one history. */
function claim(id: string): Promise<boolean> {
  const afterHandover = (): Promise<boolean> =>
    new Promise((resolve) => setTimeout(() => resolve(holdLock(id)), HANDOVER_MS));
  if (!claims.has(id))
    claims.set(
      id,
      holdLock(id).then((held) => held || afterHandover()),
    );
  return claims.get(id)!;
}

function holdLock(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): unknown => (lock ? new Promise(() => resolve(true)) : resolve(false));
    if ("locks" in navigator)
      navigator.locks.request(`whyplan-draft-${id}`, { ifAvailable: true }, hold).catch(() => resolve(true));
    else resolve(true);
  });
}
