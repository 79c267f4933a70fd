import { linkUrl, type Shared } from "../../core/light.ts";
import { notify } from "../store/notices.ts";
import { openDialog } from "../store/view.ts";
import type { Work } from "../store/work.ts";
import { announceWithheld, lengthWarning } from "./announce.ts";
import { currentShare, siteAddress } from "./link.ts";

export interface MadeLink extends Shared {
  readonly url: string;
}

export async function makeLink(withSecrets: boolean = false, work?: Work): Promise<MadeLink> {
  const shared = await currentShare(withSecrets, work);
  return { ...shared, url: linkUrl(siteAddress(), shared.link) };
}

export function announce(made: MadeLink, copied: boolean): void {
  if (copied) return announceWithheld("Link copied.", made, lengthWarning(made.url));
  openDialog("share");
  notify({ id: "share", text: "The clipboard is blocked. Copy the link from its field." });
}
