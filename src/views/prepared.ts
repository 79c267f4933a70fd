import type { Embedded } from "../markdown/opening.ts";
import type { Opening } from "./opening.ts";

// `whyplan prepare` works out the first step of each embed of a built docs site, and leaves it beside the page.

export const PREPARED_FOLDER = "prepared";

/** The names of the files in that folder. The page is built with an empty list. */
export const PREPARED_LIST = `${PREPARED_FOLDER}/index.json`;

export interface Prepared extends Embedded {
  readonly opening: Opening;
}

/** The name of the file for the embed whose address ends in `fragment`. */
export async function preparedName(fragment: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(fragment));
  return `${new DataView(digest).getBigUint64(0).toString(36)}.json`;
}
