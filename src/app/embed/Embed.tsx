import type { ReactNode } from "react";
import { FindingsPanel } from "../findings/FindingsPanel.tsx";
import { StepsPanel } from "../steps/StepsPanel.tsx";
import { useResults } from "../store/results.ts";
import { NO_WORK, useWork } from "../store/work.ts";
import { classes } from "../widgets/classes.ts";
import { Notices } from "../widgets/Notices.tsx";
import { Foot } from "./Foot.tsx";
import { useAuthor } from "./opening.ts";
import { Output } from "./Output.tsx";
import { Source } from "./Source.tsx";
import "./embed.css";

export function Embed(): ReactNode {
  const opened = useWork(({ work }) => work !== NO_WORK);
  const {
    layout,
    bookmark,
    work: { title, note },
  } = useAuthor();
  const failing = useResults(
    ({ latest, failure }) => failure !== undefined || latest?.outcome === "errors" || latest?.outcome === "refused",
  );
  // Where the story is an expression's, to say that nothing was found would only take room from it.
  const hasFindings = useResults(({ explained }) => Boolean(explained?.findings.length));
  const showsFindings = hasFindings || bookmark.step?.kind !== "expression";
  // An error is shown even where the plan is not.
  const showsPlan = layout !== "values" || failing;
  return (
    <main className={classes("embed", (layout === "stacked" || layout === "values") && "stacked")}>
      {opened && (
        <>
          {(title ?? note) && (
            <div className="intro" tabIndex={(note?.length ?? 0) > 200 ? 0 : undefined}>
              {title && <h2>{title}</h2>}
              {note && <p>{note}</p>}
            </div>
          )}
          <div className="embed-panes">
            <Source />
            {showsPlan && <Output />}
          </div>
          {showsPlan && showsFindings && <FindingsPanel readOnly />}
          <StepsPanel />
        </>
      )}
      <Notices />
      <Foot />
    </main>
  );
}
