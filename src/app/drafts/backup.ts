import { strToU8, zipSync } from "fflate";
import type { Work } from "../store/work.ts";
import { download } from "../widgets/download.ts";

/**
 * The user's own copy of all that they have entered, for when storage fails. Unlike what is shared, it withholds
 * nothing, and it needs no worker.
 */
export function downloadBackup({ scenario: { files, ...settings }, title, note }: Work): void {
  const texts = [
    ...Object.entries(files).map(([path, text]) => [`project/${path}`, text] as const),
    ["settings.json", JSON.stringify({ title, note, ...settings }, undefined, 2)] as const,
  ];
  const zip = zipSync(Object.fromEntries(texts.map(([path, text]) => [path, strToU8(text)])));
  download("whyplan-private-backup.zip", "application/zip", new Uint8Array(zip));
}
