import type { StepName } from "../../core/light.ts";
import { siteAddress } from "../share/link.ts";
import { startJob } from "../store/jobs.ts";
import { notify } from "../store/notices.ts";
import { useWork } from "../store/work.ts";

export function writeReply(finding: StepName | undefined): Promise<string> {
  const { scenario, repairs } = useWork.getState().work;
  return startJob((api) => api.triaging.reply(scenario, { base: siteAddress(), finding, repairs })).result;
}

export function announce(copied: boolean, show: () => void): void {
  const outcome = copied
    ? "Reply copied, as GitHub Markdown."
    : "The clipboard is blocked: copy the reply from its field.";
  notify({
    id: "reply",
    text: outcome,
    action: { label: "Read it", run: show },
  });
  if (!copied) show();
}
