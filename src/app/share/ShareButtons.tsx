import type { ReactNode } from "react";
import { notify, reportFailure } from "../store/notices.ts";
import { openDialog } from "../store/view.ts";
import { currentScenario } from "../store/work.ts";
import { copyText } from "../widgets/clipboard.ts";
import { currentLink, siteAddress } from "./link.ts";

async function share(): Promise<void> {
  const url = Promise.all([currentLink(), import("./codec.ts")]).then(([link, { linkUrl }]) =>
    linkUrl(siteAddress(), link),
  );
  const copied = await copyText(url);
  history.replaceState(history.state, "", await url);
  if (!copied) {
    openDialog("share");
    return notify({
      id: "share",
      text: "The browser would not let whyplan use the clipboard. Copy the link from its field, or from the address bar.",
    });
  }
  notify({ id: "share", tone: "passing", text: "Link copied. It holds the whole scenario and this step." });
  const { warningsFor } = await import("./warnings.ts");
  const warnings = warningsFor(currentScenario(), await url);
  if (warnings.length > 0) notify({ id: "share", tone: "problem", text: `Link copied. ${warnings.join(" ")}` });
}

export function ShareButtons(): ReactNode {
  return (
    <div className="split-button">
      <button
        type="button"
        className="primary"
        title="Copy a link to this scenario and step"
        onClick={() => void share().catch(reportFailure("The link could not be made."))}
      >
        Share
      </button>
      <button
        type="button"
        className="primary"
        aria-label="Other formats"
        title="Markdown, iframe, animated SVG"
        onClick={() => openDialog("share")}
      >
        ▾
      </button>
    </div>
  );
}
