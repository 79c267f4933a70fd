import { lazy, useState, type ReactNode } from "react";
import { useOpenFinding } from "../findings/open-finding.ts";
import { siteAddress } from "../share/link.ts";
import { startJob } from "../store/jobs.ts";
import { notify, reportFailure } from "../store/notices.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { copyText } from "../widgets/clipboard.ts";

const ReplyDialog = lazy(() => import("./ReplyDialog.tsx"));

export function ReplyButton(): ReactNode {
  const finding = useOpenFinding();
  const [writing, setWriting] = useState(false);
  const [shown, setShown] = useState<string>();

  async function copyReply(): Promise<void> {
    const { scenario, repairs } = useWork.getState().work;
    setWriting(true);
    const written = startJob((api) => api.reply(scenario, { base: siteAddress(), finding, repairs })).result.finally(
      () => setWriting(false),
    );
    const [copied, reply] = await Promise.all([copyText(written), written]);
    const { secretWarnings } = await import("../share/warnings.ts");
    const text = [
      copied ? "Reply copied, as GitHub Markdown." : "The clipboard is blocked: copy the reply from its field.",
      ...secretWarnings(scenario),
    ].join(" ");
    notify({ id: "reply", text, action: { label: "Read it", run: () => setShown(reply) } });
    if (!copied) setShown(reply);
  }

  return (
    <>
      <button
        type="button"
        aria-busy={writing}
        onClick={() => void (writing || copyReply().catch(reportFailure("The reply could not be written.")))}
      >
        Copy reply
      </button>
      <Boundary fallback={null}>
        {shown !== undefined && <ReplyDialog reply={shown} onClose={() => setShown(undefined)} />}
      </Boundary>
    </>
  );
}
