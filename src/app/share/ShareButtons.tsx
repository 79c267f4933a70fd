import { useEffect, type ReactNode } from "react";
import { reportFailure } from "../store/notices.ts";
import { openDialog } from "../store/view.ts";
import { copyText } from "../widgets/clipboard.ts";

async function share(): Promise<void> {
  const sharing = import("./share.ts");
  const made = sharing.then(({ makeLink }) => makeLink());
  const copied = await copyText(made.then(({ url }) => url));
  (await sharing).announce(await made, copied);
}

export function ShareButtons(): ReactNode {
  // Share copies at once, so its code is fetched before it is pressed.
  useEffect(() => void import("./share.ts").catch(() => {}), []);

  return (
    <div className="split-button">
      <button
        type="button"
        className="primary"
        title="Copy a link to this scenario and step, without its secrets"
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
