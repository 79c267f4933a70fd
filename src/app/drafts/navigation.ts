import { History } from "../store/history.ts";
import { dismiss, messageOf, notify, reportFailure } from "../store/notices.ts";
import { currentBookmark, useSteps } from "../store/steps.ts";
import { closeDialog, useView } from "../store/view.ts";
import { showHistory, useWork, type Bookmark, type Work } from "../store/work.ts";
import { headingOf, type DraftHeading } from "./draft.ts";
import { EXAMPLE } from "./example.ts";
import { readFragment } from "./fragment.ts";
import { OpenDraft } from "./open-draft.ts";
import { listDrafts, migrateDrafts, readDraft } from "./storage.ts";

// Work becomes a draft in storage when it is first edited, so opening a link or a lesson replaces nothing. Each entry in
// the browser's history names its work in `history.state`, which is how Back and reload find what was there.

interface Visit {
  /** The key of its draft in `shown`. */
  readonly key?: string;
  /** The draft in storage, once there is one. */
  readonly draft?: string;
  readonly revision?: string;
  readonly bookmark?: Bookmark;
  /** Format 1 kept the newest text in the address when storage was full. */
  readonly inAddress?: boolean;
}

/** All work that this tab has shown, so that Back needs no storage. */
const shown = new Map<string, OpenDraft>();
let open: { readonly draft: OpenDraft; storedAs: string | undefined } | undefined;

function visit(): Visit {
  return (history.state as Visit | null) ?? {};
}

function bareAddress(): string {
  return location.pathname + location.search;
}

/** Writes what is on show into the browser's present entry, unless Back or a link has already moved on from it. */
function remember(address?: string): void {
  if (!open || visit().key !== open.draft.id) return;
  const { draft, storedAs } = open;
  const { output } = useView.getState();
  draft.bookmark = { ...currentBookmark(), ...(output !== "plan" && { view: output }) };
  const state: Visit = { key: draft.id, draft: storedAs, revision: draft.history.current.id, bookmark: draft.bookmark };
  if (address === undefined && JSON.stringify(state) === JSON.stringify(visit())) return;
  try {
    history.replaceState(state, "", address);
  } catch {
    // Safari refuses more than ten calls a second, as when a key is held down. The next change makes up for it.
  }
}

function enter(draft: OpenDraft, storedAs: string | undefined, bookmark: Bookmark, address?: string): void {
  shown.set(draft.id, draft);
  open = { draft, storedAs };
  history.replaceState({ key: draft.id }, "", address);
  dismiss("link");
  closeDialog();
  showHistory(draft.history, bookmark);
  remember();
}

async function save(): Promise<void> {
  if (!open) return;
  const { draft } = open;
  open.storedAs = draft.id;
  // A link in the address no longer says what is on the page.
  remember(location.hash ? bareAddress() : undefined);
  const failedBefore = draft.failed;
  await draft.save();
  if (!draft.failed) {
    dismiss("storage");
    // There is room again.
    for (const other of shown.values()) if (other.failed) void other.save();
  } else if (!failedBefore) {
    notify({
      id: "storage",
      tone: "problem",
      text: "This browser's storage is full or blocked, so your work is not saved. Download it before you leave.",
      action: { label: "Download my work", run: () => downloadWork(draft.id) },
    });
  }
}

/** The drafts that storage has refused, which last only as long as this tab. */
export function unsavedDrafts(): DraftHeading[] {
  return [...shown.values()].flatMap(({ id, history, failed }) =>
    failed ? headingOf(id, history.current.id, history.value) : [],
  );
}

export function downloadWork(id: string): void {
  import("./backup.ts")
    .then(({ downloadBackup }) => downloadBackup(shown.get(id)!.history.value))
    .catch(reportFailure("The download could not be made. Copy your text before you leave."));
}

/** Shows other work in a new entry of the browser's history. `saved` is for the user's own text, a draft at once. */
export function openWork(
  work: Work,
  { saved = false, ...bookmark }: { readonly saved?: boolean } & Bookmark = {},
): void {
  history.pushState(null, "", bareAddress());
  enter(new OpenDraft(History.begin(work)), undefined, bookmark);
  if (saved) void save();
}

export async function openDraft(id: string): Promise<void> {
  const draft = shown.get(id) ?? (await fromStorage(id));
  if (!draft) throw new Error("It is no longer in this browser's storage.");
  history.pushState(null, "", bareAddress());
  enter(draft, id, draft.bookmark);
}

export function currentDraftId(): string | undefined {
  return open?.storedAs;
}

async function fromStorage(id: string, revision?: string): Promise<OpenDraft | undefined> {
  const stored = await readDraft(id);
  return stored && OpenDraft.stored(id, History.of(stored.revisions, revision ?? stored.heading.revision));
}

/** Shows what the browser's present entry stands for. */
async function follow(): Promise<void> {
  const { state } = history as { state: unknown };
  const { hash } = location;
  const overtaken = (): boolean => JSON.stringify(state) !== JSON.stringify(history.state) || hash !== location.hash;
  const { key = "", draft: id, revision, bookmark, inAddress } = visit();
  const known = shown.get(key) ?? (id === undefined || inAddress ? undefined : await fromStorage(id, revision));
  if (overtaken()) return;
  if (known) return enter(known, id, bookmark ?? {});

  const opened = hash ? await readFragment(hash).catch((cause: unknown) => ({ problem: messageOf(cause) })) : undefined;
  if (overtaken()) return;
  if (opened && "work" in opened)
    return enter(new OpenDraft(History.begin(opened.work)), undefined, bookmark ?? opened);

  if (open && (opened || !state)) {
    history.replaceState({ key: open.draft.id }, "", bareAddress());
    remember();
  } else {
    // An entry that names no draft showed the example. A new visit goes on with the newest draft.
    const [newest] = state && !opened ? [] : await listDrafts();
    const draft = newest && (await fromStorage(newest.id));
    if (overtaken()) return;
    enter(draft ?? new OpenDraft(History.begin(EXAMPLE)), draft && newest.id, bookmark ?? {}, bareAddress());
  }
  if (opened) notify({ id: "link", tone: "problem", text: `${opened.problem} Your own work is untouched.` });
}

function hasUnsavedWork(): boolean {
  return [...shown.values()].some(({ unsaved }) => unsaved);
}

export function startNavigation(): void {
  useWork.subscribe((state, before) => {
    if (!open || state.opening !== before.opening || state.history === before.history) return;
    open.draft.history = state.history;
    void save();
  });
  // A change of work goes through these stores one by one, so the bookmark is taken when all have heard.
  const rememberSoon = (): void => queueMicrotask(remember);
  useSteps.subscribe(rememberSoon);
  useView.subscribe(rememberSoon);
  const followEntry = (): void => void follow().catch(reportFailure("The draft could not be opened."));
  addEventListener("popstate", followEntry);
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  void migrateDrafts().then(followEntry, followEntry);
}

/** For a new deployment. Work that cannot be stored would be lost, so the browser then asks first. */
export function reloadWithWork(): void {
  void (open?.draft.unsaved ? open.draft.save() : Promise.resolve()).then(() => location.reload());
}
