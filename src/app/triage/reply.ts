import { withheldSummary, type StepName } from "../../core/light.ts";
import type { Reply } from "../../core/triage/index.ts";
import { siteAddress } from "../share/link.ts";
import { startJob } from "../store/jobs.ts";
import { useWork } from "../store/work.ts";
import { notifyAboutWork } from "./notice.ts";

export function writeReply(finding: StepName | undefined): Promise<Reply> {
  const { scenario, repairs } = useWork.getState().work;
  return startJob((api) => api.triaging.reply(scenario, { base: siteAddress(), finding, repairs })).result;
}

export function announce(reply: Reply, copied: boolean, show: () => void): void {
  const outcome = copied
    ? "Reply copied, as GitHub Markdown."
    : "The clipboard is blocked: copy the reply from its field.";
  notifyAboutWork({
    id: "reply",
    text: `${outcome} ${withheldSummary(reply)}`.trim(),
    action: { label: "Read it", run: show },
  });
  if (!copied) show();
}
