import { useMemo, type ReactNode } from "react";
import { iframeSnippet, type Link } from "../../core/light.ts";
import { frameName } from "../../views/frame-name.ts";
import { entryScript } from "../shell/deployment.ts";
import { useJob, type Job } from "../store/jobs.ts";
import { CopyField } from "../widgets/CopyField.tsx";
import { siteAddress } from "./link.ts";
import type { MadeLink } from "./share.ts";

interface Props {
  readonly made: MadeLink;
  readonly title: string | undefined;
}

/** Should its opening not be made, the iframe goes without, and simulates for itself. */
export function IframeField({ made: { link, url }, title }: Props): ReactNode {
  // As text, so that typing a title does not start the job again.
  const opensOn = JSON.stringify({ scenario: link.scenario, step: link.step, view: link.view });
  const packing = useMemo(
    (): Job<string | undefined> => (api) => api.framing.packedOpening(JSON.parse(opensOn) as Link, entryScript()),
    [opensOn],
  );
  const packed = useJob(packing);
  const name = packed.status === "ready" ? frameName(url, packed.value) : undefined;
  return (
    <fieldset className="sharing" disabled={packed.status === "waiting"}>
      <CopyField label="Iframe" text={iframeSnippet(siteAddress(), link, title, name)} />
    </fieldset>
  );
}
