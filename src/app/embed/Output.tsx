import { lazy, type ReactNode } from "react";
import { PlanView } from "../output/PlanView.tsx";
import { Problems } from "../output/Problems.tsx";
import { StaleNote } from "../output/StaleNote.tsx";
import { showWhy } from "../steps/telling.ts";
import { useResults } from "../store/results.ts";
import { showOutput, useView, type OutputName } from "../store/view.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { Tabs } from "../widgets/Tabs.tsx";
import { useAuthor } from "./opening.ts";

const OtherView = lazy(async () => ({ default: (await import("../output/OtherView.tsx")).OtherView }));

/** The views that an embed can open on besides the plan. The others are tools of the full page. */
const VIEWS: readonly { readonly key: Exclude<OutputName, "plan">; readonly label: string }[] = [
  { key: "apply", label: "Apply" },
  { key: "next", label: "Next plan" },
  { key: "details", label: "Diff" },
  { key: "json", label: "JSON" },
];

export function Output(): ReactNode {
  const releases = useResults(({ shown }) => shown?.releases);
  const output = useView((view) => view.output);
  const other = useAuthor(({ bookmark }) => VIEWS.find(({ key }) => key === bookmark.view));
  const label = releases?.tool === "pulumi" ? "Preview" : "Plan";
  const tool = releases?.tool === "terraform" ? [["Terraform", releases.terraform]] : [];
  return (
    <div className="pane embed-output">
      <div className="embed-bar">
        {other ? (
          <Tabs<OutputName>
            label="Output"
            tabs={[{ key: "plan", label }, other]}
            selected={output === other.key ? output : "plan"}
            onSelect={showOutput}
          />
        ) : (
          <h2>{label}</h2>
        )}
        <span className="releases">
          {[...tool, ...Object.entries(releases?.providers ?? {})].map(([name, release]) => (
            <span key={name} className="badge">
              {name} {release}
            </span>
          ))}
        </span>
      </div>
      <Problems>
        <StaleNote />
      </Problems>
      <Boundary key={output}>
        {other && output === other.key ? <OtherView name={other.key} /> : <PlanView onAsk={showWhy} />}
      </Boundary>
    </div>
  );
}
