import { useMemo, type ReactNode } from "react";
import { cleanText, linkUrl } from "../../core/light.ts";
import { FileTabs } from "../files/FileTabs.tsx";
import { FindingsPanel } from "../findings/FindingsPanel.tsx";
import { PlanView } from "../output/PlanView.tsx";
import { Problems } from "../output/Problems.tsx";
import { siteAddress } from "../share/link.ts";
import { Intro } from "../shell/Intro.tsx";
import { ColouredText } from "../source/ColouredText.tsx";
import { SourceText } from "../source/SourceText.tsx";
import { StepsPanel } from "../steps/StepsPanel.tsx";
import { showWhy } from "../steps/telling.ts";
import { useAssumptions, useResults } from "../store/results.ts";
import { currentStep, useSteps } from "../store/steps.ts";
import { useView } from "../store/view.ts";
import { fileText, NO_WORK, useScenario, useWork } from "../store/work.ts";
import { counted } from "../widgets/counted.ts";
import { Notices } from "../widgets/Notices.tsx";
import "./embed.css";

export function Embed(): ReactNode {
  const opened = useWork(({ work }) => work !== NO_WORK);
  return (
    <main className="embed">
      {opened && (
        <>
          <Intro />
          <div className="embed-panes">
            <Source />
            <div className="pane">
              <Releases />
              <Problems />
              <PlanView onAsk={showWhy} />
            </div>
          </div>
          <FindingsPanel readOnly />
          <StepsPanel />
        </>
      )}
      <Notices />
      <Foot />
    </main>
  );
}

function Source(): ReactNode {
  const file = useView((view) => view.file);
  const text = cleanText(fileText(useScenario(), file) ?? "");
  return (
    <section className="pane" aria-label="Configuration">
      <FileTabs readOnly />
      <div className="pane-body" role="tabpanel" aria-label="Open file">
        <SourceText key={file} file={file} text={text} coloured={<ColouredText file={file} text={text} />} />
      </div>
    </section>
  );
}

function Releases(): ReactNode {
  const releases = useResults(({ shown }) => shown?.releases);
  const tool = releases?.tool === "terraform" ? [["Terraform", releases.terraform]] : [];
  return (
    <div className="pane-head releases">
      <h2 className="grow">{releases?.tool === "pulumi" ? "Preview" : "Plan"}</h2>
      {[...tool, ...Object.entries(releases?.providers ?? {})].map(([name, release]) => (
        <span key={name} className="badge">
          {name} {release}
        </span>
      ))}
    </div>
  );
}

function Foot(): ReactNode {
  const work = useWork((state) => state.work);
  const assumptions = useAssumptions();
  const step = useSteps(() => JSON.stringify(currentStep()));
  const href = useMemo(() => {
    const { scenario, title, note, lesson } = work;
    if (work === NO_WORK || lesson) return siteAddress() + (lesson ? location.hash : "");
    return linkUrl(siteAddress(), { scenario, title, note, step: step ? currentStep() : undefined });
  }, [work, step]);
  return (
    <div className="embed-foot">
      <h1 className="logo">
        <span>why</span>plan
      </h1>
      {assumptions.length > 0 && (
        <details className="hint">
          <summary>{counted(assumptions.length, "assumption")}</summary>
          <ul>
            {assumptions.map(({ id, text }) => (
              <li key={id}>{text}</li>
            ))}
          </ul>
        </details>
      )}
      <a href={href} target="_blank" rel="noreferrer">
        Edit in the full page ↗
      </a>
    </div>
  );
}
