import { lazy, useState, type DragEvent, type ReactNode } from "react";
import { cleanText, STATE_FILE } from "../../core/light.ts";
import { FileTabs } from "../files/FileTabs.tsx";
import { useAnswered } from "../store/answered.ts";
import { reportFailure } from "../store/notices.ts";
import { useView } from "../store/view.ts";
import { changeScenario, fileText, useScenario } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { classes } from "../widgets/classes.ts";
import { PlainEditor } from "./PlainEditor.tsx";

const MonacoEditor = lazy(() => import("./monaco/MonacoEditor.tsx"));

const TOUCH = matchMedia("(pointer: coarse)").matches;

export function SourcePanel(): ReactNode {
  const file = useView((view) => view.file);
  const text = cleanText(fileText(useScenario(), file) ?? "");
  const monaco = useAnswered() && !TOUCH;
  const [monacoReady, setMonacoReady] = useState(false);
  const [dropping, setDropping] = useState(false);
  const plain = <PlainEditor file={file} text={text} />;

  function handleDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    setDropping(event.type === "dragover");
    if (event.type !== "drop") return;
    // The entries can be taken only while the event lasts.
    const dropped = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
    import("../files/add.ts")
      .then(({ addDropped }) => addDropped(dropped))
      .catch(reportFailure("The files could not be read."));
  }

  return (
    <section
      className={classes("pane source", dropping && "dropping")}
      aria-label="Configuration"
      onDragOverCapture={handleDrag}
      onDragLeaveCapture={handleDrag}
      onDropCapture={handleDrag}
    >
      <FileTabs />
      <div className="pane-body" role="tabpanel" aria-label="Open file">
        {!monacoReady && plain}
        <Boundary fallback={monacoReady && plain}>
          {monaco && <MonacoEditor file={file} text={text} onReady={() => setMonacoReady(true)} />}
        </Boundary>
      </div>
      {file === STATE_FILE && <StateBar empty={text === ""} />}
    </section>
  );
}

function StateBar({ empty }: { readonly empty: boolean }): ReactNode {
  const scenario = useScenario();
  const { [STATE_FILE]: _state, ...files } = scenario.files;
  return (
    <div className="pane-foot">
      <p className="hint grow">
        {empty
          ? "No state yet. Paste a terraform.tfstate or show -json here, or press Apply below the plan."
          : "Edit the state to play out drift."}
      </p>
      <button
        type="button"
        className="small"
        disabled={empty}
        onClick={() => changeScenario({ ...scenario, files }, "The state is cleared.")}
      >
        Clear state
      </button>
    </div>
  );
}
