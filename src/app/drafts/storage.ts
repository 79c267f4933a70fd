import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Revision } from "../store/history.ts";
import type { Draft, DraftHeading } from "./draft.ts";
import { format1Keys, withStorage } from "./local-storage.ts";

// Format 2 of drafts. Each revision is a record of its own, which only the tab that made it ever changes, so a keystroke
// writes little and no tab can write over another's text.

interface Stores extends DBSchema {
  drafts: { key: string; value: DraftHeading };
  revisions: { key: [draft: string, revision: string]; value: Revision };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

async function open(): Promise<IDBPDatabase<Stores>> {
  return openDB<Stores>("whyplan", 2, {
    upgrade(created) {
      created.createObjectStore("drafts", { keyPath: "id" });
      created.createObjectStore("revisions");
    },
    // The user has cleared the site's data.
    terminated: () => (opened = undefined),
    // A later format is waiting to upgrade the database, or it is being deleted.
    blocking: (_old, _new, { target }) => {
      (target as IDBDatabase).close();
      opened = undefined;
    },
  });
}

function database(): Promise<IDBPDatabase<Stores>> {
  return (opened ??= open().catch((cause: unknown) => {
    opened = undefined;
    throw cause;
  }));
}

function revisionsOf(draft: string): IDBKeyRange {
  return IDBKeyRange.bound([draft], [draft, []]);
}

/** Adds the revisions to those that are stored, and resolves to how many there now are. */
export async function writeDraft({ heading, revisions }: Draft): Promise<number> {
  const transaction = (await database()).transaction(["drafts", "revisions"], "readwrite");
  // A request that fails rejects this too, and the request's own error says more.
  transaction.done.catch(() => {});
  const store = transaction.objectStore("revisions");
  const writes = revisions.map((revision) => store.put(revision, [heading.id, revision.id]));
  const headed = transaction.objectStore("drafts").put(heading);
  const counted = store.count(revisionsOf(heading.id));
  // Without this the browser commits only once the page has heard back, which a reload would prevent.
  transaction.commit();
  const [count] = await Promise.all([counted, headed, ...writes, transaction.done]);
  return count;
}

/** Those that could not be moved out of local storage. They can still be opened. */
const unmoved = new Map<string, Draft>();

/** Moves the drafts of format 1 into the database. Each stays in local storage until that has succeeded. */
export async function migrateDrafts(): Promise<void> {
  for (const key of format1Keys()) {
    const { readFormat1 } = await import("./format-1.ts");
    const draft = readFormat1(withStorage((storage) => storage.getItem(key)));
    if (!draft) continue;
    await writeDraft(draft).then(
      () => withStorage((storage) => storage.removeItem(key)),
      () => unmoved.set(draft.heading.id, draft),
    );
  }
}

/** What `read` gives, or nothing where storage is blocked. */
function stored<Result>(read: (from: IDBPDatabase<Stores>) => Promise<Result>): Promise<Result | undefined> {
  return database()
    .then(read)
    .catch(() => undefined);
}

/** The newest first. */
export async function listDrafts(): Promise<DraftHeading[]> {
  const headings = (await stored((from) => from.getAll("drafts"))) ?? [];
  const others = [...unmoved.values()].map(({ heading }) => heading);
  return [...new Map([...others, ...headings].map((heading) => [heading.id, heading])).values()].toSorted(
    (a, b) => b.savedAt - a.savedAt,
  );
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  const [heading, revisions = []] =
    (await stored((from) => Promise.all([from.get("drafts", id), from.getAll("revisions", revisionsOf(id))]))) ?? [];
  return heading && revisions.length > 0 ? { heading, revisions } : unmoved.get(id);
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await database()).transaction(["drafts", "revisions"], "readwrite");
  await Promise.all([
    transaction.objectStore("drafts").delete(id),
    transaction.objectStore("revisions").delete(revisionsOf(id)),
    transaction.done,
  ]);
  unmoved.delete(id);
  withStorage((storage) => storage.removeItem(`whyplan.draft.${id}`));
}
