import type { Shared } from "../../core/light.ts";
import { askQuickly } from "../store/results.ts";
import { currentBookmark } from "../store/steps.ts";
import { useWork, type Work } from "../store/work.ts";

/** The full page, wherever this one is. */
export function siteAddress(): string {
  return location.origin + location.pathname;
}

/** The link to what is on the page now. Only the simulator can tell what is secret, so without it there is none. */
export function currentShare(
  withSecrets: boolean = false,
  { title, note }: Work = useWork.getState().work,
): Promise<Shared> {
  const extras = { ...currentBookmark(), title, note };
  return askQuickly((api) => api.disclosing.share(extras, withSecrets));
}
