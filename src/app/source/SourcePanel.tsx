import { useState, type DragEvent, type ReactNode } from "react";
import { cleanText, STATE_FILE } from "../../core/light.ts";
import { FileTabs } from "../files/FileTabs.tsx";
import { useLate } from "../shell/late.ts";
import { reportFailure } from "../store/notices.ts";
import { useView } from "../store/view.ts";
import { fileText, useScenario } from "../store/work.ts";
import { Boundary } from "../widgets/Boundary.tsx";
import { classes } from "../widgets/classes.ts";
import { PlainEditor } from "./PlainEditor.tsx";
import { handlePaste, handleTyping } from "./typing.ts";

export function SourcePanel(): ReactNode {
  const late = useLate();
  const file = useView((view) => view.file);
  const text = cleanText(fileText(useScenario(), file) ?? "");
  const [monacoReady, setMonacoReady] = useState(false);
  const [dropping, setDropping] = useState(false);
  const coloured = late && <late.ColouredText file={file} text={text} />;
  const plain = <PlainEditor file={file} text={text} coloured={coloured} onEdit={handleTyping} />;

  function handleDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    setDropping(event.type === "dragover");
    if (event.type !== "drop") return;
    // The entries can be taken only while the event lasts.
    const dropped = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
    import("../files/bring.ts")
      .then(({ bringDropped }) => bringDropped(dropped))
      .catch(reportFailure("The files could not be read."));
  }

  return (
    <section
      className={classes("pane source", dropping && "dropping")}
      aria-label="Configuration"
      onDragOverCapture={handleDrag}
      onDragLeaveCapture={handleDrag}
      onDropCapture={handleDrag}
      onPasteCapture={(event) => handlePaste(file, event)}
    >
      <FileTabs>{late && file !== STATE_FILE && <late.CursorButton />}</FileTabs>
      <div className="pane-body" role="tabpanel" aria-label="Open file">
        {!monacoReady && plain}
        <Boundary fallback={monacoReady && plain}>
          {late && <late.FullEditor file={file} text={text} onReady={() => setMonacoReady(true)} />}
        </Boundary>
      </div>
      {late && <late.FileBar file={file} />}
    </section>
  );
}
