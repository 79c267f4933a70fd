import { lazy, useState, type ReactNode } from "react";
import type { Reply } from "../../core/triage/index.ts";
import { useOpenFinding } from "../findings/open-finding.ts";
import { reportFailure } from "../store/notices.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { copyText } from "../widgets/clipboard.ts";

const ReplyDialog = lazy(() => import("./ReplyDialog.tsx"));

export function ReplyButton(): ReactNode {
  const finding = useOpenFinding();
  const [writing, setWriting] = useState(false);
  const [shown, setShown] = useState<Reply>();

  async function copyReply(): Promise<void> {
    setWriting(true);
    const replying = import("./reply.ts");
    const written = replying.then(({ writeReply }) => writeReply(finding)).finally(() => setWriting(false));
    const [copied, reply] = await Promise.all([copyText(written.then(({ text }) => text)), written]);
    (await replying).announce(reply, copied, () => setShown(reply));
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
