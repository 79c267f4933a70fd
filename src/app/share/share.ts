import { linkUrl } from "../../core/light.ts";
import { notify } from "../store/notices.ts";
import { openDialog } from "../store/view.ts";
import { currentScenario } from "../store/work.ts";
import { currentLink, siteAddress } from "./link.ts";
import { warningsFor } from "./warnings.ts";

export async function currentUrl(): Promise<string> {
  return linkUrl(siteAddress(), await currentLink());
}

export function announce(url: string, copied: boolean): void {
  history.replaceState(history.state, "", url);
  const warnings = warningsFor(currentScenario(), url);
  if (!copied) {
    openDialog("share");
    notify({ id: "share", text: "The clipboard is blocked. Copy the link from its field, or from the address bar." });
  } else if (warnings.length > 0) notify({ id: "share", tone: "problem", text: `Link copied. ${warnings.join(" ")}` });
  else notify({ id: "share", tone: "passing", text: "Link copied. It holds the whole scenario and this step." });
}
