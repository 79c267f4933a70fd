import type { StepName } from "../../core/light.ts";
import { dismiss, messageOf, notify, reportFailure } from "../store/notices.ts";
import { currentStep } from "../store/steps.ts";
import { closeDialog, openDialog } from "../store/view.ts";
import { NO_WORK, showWork, useWork, type Work } from "../store/work.ts";
import { EXAMPLE } from "./example.ts";
import { readFragment } from "./fragment.ts";
import { draftIds, storedDraft, writeDraft, type Draft } from "./storage.ts";

// Each entry in the browser's history names its work in `history.state`. Work becomes a draft in storage when it is
// first edited, so opening a link or a lesson replaces nothing, and Back and reload find what was there.

const SAVE_DELAY_MS = 300;

interface Entry {
  id: string;
  work: Work;
  step?: StepName;
  /** When this tab last read or wrote the draft. */
  savedAt?: number;
  unsaved?: boolean;
}

/** All work that this tab has shown, so that Back needs no storage. */
const entries = new Map<string, Entry>();
let entry: Entry | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let encoder: typeof import("../share/encode.ts") | undefined;

/** `inAddress`: storage holds at best an older text, and the link in the address has the newest. */
function entryState(): { readonly draft?: string; readonly inAddress?: boolean } {
  return (history.state as object | null) ?? {};
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function bareAddress(): string {
  return location.pathname + location.search;
}

function enter(next: Entry, address?: string): void {
  leave();
  entries.set(next.id, (entry = next));
  history.replaceState({ draft: next.id }, "", address);
  dismiss("link");
  closeDialog();
  showWork(next.work, next.step);
}

function leave(): void {
  if (entry) entry.step = currentStep();
  store();
}

function store(): void {
  clearTimeout(timer);
  if (!entry?.unsaved) return;
  const stored = storedDraft(entry.id);
  // Another tab has saved over what this one read. Both texts are kept.
  if (stored && stored.savedAt !== entry.savedAt) {
    const shown = entryState().draft === entry.id;
    entries.set((entry.id = newId()), entry);
    if (shown) history.replaceState({ draft: entry.id }, "");
  }
  const savedAt = Date.now();
  entry.unsaved = !writeDraft({ id: entry.id, savedAt, work: entry.work });
  if (!entry.unsaved) entry.savedAt = savedAt;
}

function save(): void {
  store();
  if (!entry?.unsaved) return dismiss("storage");
  const { scenario, title, note } = entry.work;
  // The address is the only other place that outlives a reload.
  if (encoder)
    history.replaceState(
      { draft: entry.id, inAddress: true },
      "",
      encoder.linkUrl(location.href, { scenario, title, note }),
    );
  else turnToAddress().catch(reportFailure("The draft cannot be saved. Copy your text before you leave."));
}

async function turnToAddress(): Promise<void> {
  encoder = await import("../share/encode.ts");
  save();
  notify({
    id: "storage",
    tone: "problem",
    text: "This browser's storage is full or blocked, so the draft is not saved there. It is kept in the page's address instead.",
    action: { label: "See drafts", run: () => openDialog("drafts") },
  });
}

function handleEdit(work: Work): void {
  if (!entry) return;
  // The link in the address no longer says what is on the page.
  if (location.hash && !entry.unsaved) history.replaceState({ draft: entry.id }, "", bareAddress());
  Object.assign(entry, { work, unsaved: true });
  clearTimeout(timer);
  timer = setTimeout(save, SAVE_DELAY_MS);
}

/** Shows other work in a new entry of the history. `saved` is for the user's own text, which is a draft at once. */
export function openWork(
  work: Work,
  { saved = false, step }: { readonly saved?: boolean; readonly step?: StepName } = {},
): void {
  save();
  history.pushState(null, "", bareAddress());
  enter({ id: newId(), work, step, unsaved: saved });
  save();
}

export function openDraft(draft: Draft): void {
  save();
  history.pushState(null, "", bareAddress());
  enter({ ...draft });
}

export function currentDraftId(): string | undefined {
  return entry?.id;
}

/** A first visit has none, and so loads no code to check one with. */
async function newestOf(ids: readonly string[]): Promise<Draft | undefined> {
  return ids.length > 0 ? (await import("./reading.ts")).readDrafts(ids)[0] : undefined;
}

async function follow(): Promise<void> {
  const { draft: id, inAddress } = entryState();
  const known = id === undefined ? undefined : (entries.get(id) ?? (await newestOf(inAddress ? [] : [id])));
  if (known) return enter(known);
  const { hash } = location;
  const opened = hash ? await readFragment(hash).catch((cause: unknown) => ({ problem: messageOf(cause) })) : undefined;
  if (hash !== location.hash) return undefined;
  if (opened && "work" in opened) return enter({ id: newId(), ...opened });
  if (entry) history.replaceState({ draft: entry.id }, "", bareAddress());
  else enter((await newestOf(id === undefined ? draftIds() : [])) ?? { id: newId(), work: EXAMPLE }, bareAddress());
  return opened && notify({ id: "link", tone: "problem", text: `${opened.problem} Your own work is untouched.` });
}

export function startNavigation(): void {
  useWork.subscribe(({ work, opening }, before) => opening === before.opening && work !== NO_WORK && handleEdit(work));
  addEventListener("popstate", () => void follow());
  addEventListener("beforeunload", save);
  document.addEventListener("visibilitychange", save);
  void follow();
}

export function reloadWithWork(): void {
  save();
  location.reload();
}
