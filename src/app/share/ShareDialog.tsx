import { useEffect, useMemo, useState, type ReactNode } from "react";
import { linkUrl, type Link } from "../../core/light.ts";
import { useElements } from "../store/elements.ts";
import { useSteps } from "../store/steps.ts";
import { updateWork, useWork } from "../store/work.ts";
import { CopyField } from "../widgets/CopyField.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { download } from "../widgets/download.ts";
import { iframeSnippet, markdownLink } from "../../core/light.ts";
import { currentLink, siteAddress } from "./link.ts";
import { animatedSvg } from "./svg.ts";
import { warningsFor } from "./warnings.ts";

export default function ShareDialog(): ReactNode {
  const { work } = useWork();
  const story = useSteps((state) => state.story);
  const { title, note } = work;
  // Only resolving the releases needs the worker. The title and note are added here, so no field lags behind them.
  const [resolved, setResolved] = useState<Link>();
  const made = useMemo(() => {
    const link = resolved && { ...resolved, title: title || undefined, note: note || undefined };
    return link && { link, url: linkUrl(siteAddress(), link) };
  }, [resolved, title, note]);
  const warnings = useMemo(() => (made ? warningsFor(made.link.scenario, made.url) : []), [made]);
  const name = title || story?.title || "Open this plan in whyplan";

  useEffect(() => {
    let wanted = true;
    void currentLink().then((link) => wanted && setResolved(link));
    return () => void (wanted = false);
  }, []);

  return (
    <Dialog title="Link, embed or picture">
      <label className="field">
        Title
        <input
          value={work.title ?? ""}
          placeholder={story?.title}
          onChange={(event) => updateWork({ title: event.target.value })}
        />
      </label>
      <label className="field">
        Note
        <textarea
          rows={2}
          value={work.note ?? ""}
          placeholder="What should the reader look at?"
          onChange={(event) => updateWork({ note: event.target.value })}
        />
      </label>
      {warnings.map((warning) => (
        <p key={warning} className="callout" role="alert">
          {warning}
        </p>
      ))}
      {made && (
        <>
          <CopyField label="Link" text={made.url} />
          <CopyField label="Markdown" text={markdownLink(siteAddress(), made.link, name)} />
          <CopyField label="Iframe" text={iframeSnippet(siteAddress(), made.link, name)} />
        </>
      )}
      <Picture title={name} note={note} />
    </Dialog>
  );
}

function Picture({ title, note }: { readonly title: string; readonly note?: string }): ReactNode {
  const story = useSteps((state) => state.story);
  const colours = useElements((state) => state.colours);
  const svg = useMemo(
    () => story && animatedSvg({ story, title, note, hueOf: (element) => colours.get(element)?.hue }),
    [story, title, note, colours],
  );
  if (!svg) return <p className="hint">Open some steps to get them as an animated SVG.</p>;
  return (
    <>
      <div className="row">
        <p className="grow">
          <strong>Animated SVG</strong>{" "}
          <span className="hint">for places that forbid iframes, such as GitHub comments and READMEs</span>
        </p>
        <button type="button" onClick={() => download("whyplan.svg", "image/svg+xml", svg)}>
          Save SVG
        </button>
      </div>
      <img alt="The steps, animated" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
    </>
  );
}
