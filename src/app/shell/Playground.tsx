import { lazy, useState, type CSSProperties, type ReactNode } from "react";
import { OutputPanel } from "../output/OutputPanel.tsx";
import { SourcePanel } from "../source/SourcePanel.tsx";
import { isPlanAlone, useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { Notices } from "../widgets/Notices.tsx";
import { Header } from "./Header.tsx";
import { Intro } from "./Intro.tsx";
import { useLate } from "./late.ts";
import { WaysIn } from "./WaysIn.tsx";
import "./shell.css";

const LessonPanel = lazy(() => import("../lessons/LessonPanel.tsx"));

export function Playground(): ReactNode {
  const late = useLate();
  const lesson = useWork(({ work }) => work.lesson);
  return (
    <div className="playground">
      <Header />
      <main className={lesson && "with-lesson"}>
        {lesson ? (
          <Boundary key={lesson}>
            <LessonPanel id={lesson} />
          </Boundary>
        ) : (
          <Intro />
        )}
        <WaysIn />
        <Panes source={<SourcePanel />} output={<OutputPanel />} steps={late && <late.StepsPanel />} />
        {late && <late.OpenDialog />}
        <Notices />
      </main>
    </div>
  );
}

/** The panels come as props, so that dragging a splitter does not render them again. */
function Panes({ source, output, steps }: Readonly<Record<"source" | "output" | "steps", ReactNode>>): ReactNode {
  const late = useLate();
  const planAlone = useWork(({ work }) => isPlanAlone(work.scenario));
  const [left, setLeft] = useState(48);
  const [top, setTop] = useState<number>();
  return (
    <div
      className="panes"
      style={{ "--left": `${left}%`, "--rows": top && `${top}% 1px minmax(0, 1fr)` } as CSSProperties}
    >
      <div className="pane left">
        {planAlone && <Boundary>{late && <late.FindingsPanel />}</Boundary>}
        <Boundary>{source}</Boundary>
      </div>
      {late ? (
        <late.Splitter label="Width of the source" orientation="vertical" value={left} onChange={setLeft} />
      ) : (
        <div className="splitter" />
      )}
      <Boundary>{output}</Boundary>
      {late && (
        <late.Splitter label="Height of the source" orientation="horizontal" value={top ?? 67} onChange={setTop} />
      )}
      <Boundary>{steps}</Boundary>
    </div>
  );
}
