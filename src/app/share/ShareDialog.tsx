import { useCallback, useEffect, useMemo, useState, type ReactNode } from "react";
import { markdownLink, withheldSummary, type Story } from "../../core/light.ts";
import { HUES } from "../steps/colours.ts";
import { messageOf, reportFailure } from "../store/notices.ts";
import { askQuickly } from "../store/results.ts";
import { currentStep, useSteps } from "../store/steps.ts";
import { updateWork, useWork } from "../store/work.ts";
import { CopyField } from "../widgets/CopyField.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { download } from "../widgets/download.ts";
import { lengthWarning } from "./announce.ts";
import { IframeField } from "./IframeField.tsx";
import { siteAddress } from "./link.ts";
import { Outgoing, WithheldList } from "./Outgoing.tsx";
import { makeLink, type MadeLink } from "./share.ts";
import { animatedSvg } from "./svg.ts";
import "./share.css";

interface Asked<Value> {
  /** The last answer, which stays on show until the next one comes. */
  readonly value?: Value;
  readonly failure?: string;
  /** It answers the present question. Nothing else may be copied or saved. */
  readonly isCurrent: boolean;
}

function useAsked<Value>(question: () => Promise<Value>): Asked<Value> {
  const [last, setLast] = useState<{ readonly question: unknown; readonly value?: Value; readonly failure?: string }>();
  useEffect(() => {
    let wanted = true;
    question().then(
      (value) => wanted && setLast({ question, value }),
      (cause: unknown) => wanted && setLast({ question, failure: messageOf(cause) }),
    );
    return () => void (wanted = false);
  }, [question]);
  return { ...last, isCurrent: last?.question === question };
}

export default function ShareDialog(): ReactNode {
  const { work } = useWork();
  const shownStory = useSteps((state) => state.story);
  // It lasts only as long as the dialog, so that the Share button is always safe.
  const [withSecrets, setWithSecrets] = useState(false);
  const link = useAsked(useCallback(() => makeLink(withSecrets, work), [work, withSecrets]));
  const story = useAsked(
    useCallback(async () => {
      const step = shownStory && currentStep();
      return step && askQuickly((api) => api.disclosing.story(step, withSecrets));
    }, [shownStory, withSecrets]),
  );

  return (
    <Dialog title="Link, embed or picture">
      <label className="field">
        Title
        <input
          value={work.title ?? ""}
          placeholder={story.value?.title}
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
      {link.failure && (
        <p className="error-text" role="alert">
          The link could not be made. {link.failure}
        </p>
      )}
      {!link.value && !link.failure && <p className="hint">Looking for secrets…</p>}
      {link.value && (
        <>
          <Privacy made={link.value} withSecrets={withSecrets} onWithSecrets={setWithSecrets} />
          <fieldset className="sharing" disabled={!link.isCurrent || !story.isCurrent}>
            <Formats made={link.value} story={story.value} withSecrets={withSecrets} />
          </fieldset>
        </>
      )}
    </Dialog>
  );
}

interface PrivacyProps {
  readonly made: MadeLink;
  readonly withSecrets: boolean;
  readonly onWithSecrets: (withSecrets: boolean) => void;
}

function Privacy({ made, withSecrets, onWithSecrets }: PrivacyProps): ReactNode {
  return (
    <section className="privacy" aria-label="What is shared">
      {withSecrets ? (
        <p className="callout" role="alert">
          Secrets are included. Anyone who gets the link, the picture or the zip can read them.
        </p>
      ) : (
        <p>
          <strong>{withheldSummary({ ...made, differences: [] }) || "No secret was found."}</strong>{" "}
          <span className="hint">Names, ids and comments go out as they are.</span>
        </p>
      )}
      <WithheldList {...made} />
      <Outgoing link={made.link} />
      <label>
        <input type="checkbox" checked={withSecrets} onChange={(event) => onWithSecrets(event.target.checked)} />{" "}
        Include secrets
      </label>
    </section>
  );
}

interface FormatsProps {
  readonly made: MadeLink;
  readonly story: Story | undefined;
  readonly withSecrets: boolean;
}

function Formats({ made, story, withSecrets }: FormatsProps): ReactNode {
  const { link, url } = made;
  const title = link.title ?? story?.title;
  const warning = lengthWarning(url);
  const svg = useMemo(() => {
    const hues = new Map(
      story?.elements.map(({ element }, index) => [element, index % HUES.length] as const).toReversed(),
    );
    return (
      story &&
      animatedSvg({ story, title: title ?? story.title, note: link.note, hueOf: (element) => hues.get(element) })
    );
  }, [story, title, link.note]);

  function handleZip(): void {
    askQuickly((api) => api.disclosing.zip(withSecrets)).then(
      (zip) => download("whyplan.zip", "application/zip", new Uint8Array(zip)),
      reportFailure("The zip could not be made."),
    );
  }

  return (
    <>
      {warning && (
        <p className="callout" role="alert">
          {warning}
        </p>
      )}
      <CopyField label="Link" text={url} />
      <CopyField label="Markdown" text={markdownLink(siteAddress(), link, title)} />
      <IframeField made={made} title={title} />
      <div className="row">
        <p className="grow">
          <strong>Zip</strong> <span className="hint">the same files, for real Terraform to plan</span>
        </p>
        <button type="button" onClick={handleZip}>
          Save zip
        </button>
      </div>
      {svg ? (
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
      ) : (
        <p className="hint">Open some steps to get them as an animated SVG.</p>
      )}
    </>
  );
}
