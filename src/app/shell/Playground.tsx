import { lazy, useState, type CSSProperties, type ReactNode } from "react";
import { OutputPanel } from "../output/OutputPanel.tsx";
import { SourcePanel } from "../source/SourcePanel.tsx";
import { useAnswered } from "../store/answered.ts";
import { useView } from "../store/view.ts";
import { useWork } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { Notices } from "../widgets/Notices.tsx";
import { Splitter } from "../widgets/Splitter.tsx";
import { DIALOGS } from "./dialogs.ts";
import { Header } from "./Header.tsx";
import { Intro } from "./Intro.tsx";
import "./shell.css";

const StepsPanel = lazy(async () => ({ default: (await import("../steps/StepsPanel.tsx")).StepsPanel }));
const LessonPanel = lazy(() => import("../lessons/LessonPanel.tsx"));

export function Playground(): ReactNode {
  const answered = useAnswered();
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
        <Panes source={<SourcePanel />} output={<OutputPanel />} steps={answered && <StepsPanel />} />
        <OpenDialog />
        <Notices />
      </main>
    </div>
  );
}

/** The panels come as props, so that dragging a splitter does not render them again. */
function Panes({ source, output, steps }: Readonly<Record<"source" | "output" | "steps", ReactNode>>): ReactNode {
  const [left, setLeft] = useState(48);
  const [top, setTop] = useState<number>();
  return (
    <div
      className="panes"
      style={{ "--left": `${left}%`, "--rows": top && `${top}% 1px minmax(0, 1fr)` } as CSSProperties}
    >
      <Boundary>{source}</Boundary>
      <Splitter label="Width of the source" orientation="vertical" value={left} onChange={setLeft} />
      <Boundary>{output}</Boundary>
      <Splitter label="Height of the source" orientation="horizontal" value={top ?? 67} onChange={setTop} />
      <Boundary>{steps}</Boundary>
    </div>
  );
}

function OpenDialog(): ReactNode {
  const name = useView((view) => view.dialog);
  return (
    <Boundary key={name} fallback={null}>
      {Object.entries(DIALOGS).map(([key, Dialog]) => key === name && <Dialog key={key} />)}
    </Boundary>
  );
}
