import * as monaco from "monaco-editor/editor";
import { colouredPart, type Mark } from "../marks.ts";
import { rangeIn } from "./models.ts";

type Model = monaco.editor.ITextModel;

const stickiness = monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;

/** Text that is shown in a line, but is no part of the file. */
function injected(content: string, inlineClassName: string): monaco.editor.InjectedTextOptions {
  const cursorStops = monaco.editor.InjectedTextCursorStops.None;
  return { content, inlineClassName, inlineClassNameAffectsLetterSpacing: true, cursorStops };
}

export function decorationsFor(
  model: Model,
  marks: readonly Mark[],
  pointed: readonly string[],
): monaco.editor.IModelDeltaDecoration[] {
  const text = model.getValue();
  return marks.flatMap((mark): monaco.editor.IModelDeltaDecoration[] => {
    const range = rangeIn(model, mark.kind === "element" ? colouredPart(mark.range, text) : mark.range);
    switch (mark.kind) {
      case "element": {
        const lit = mark.elements.some((element) => pointed.includes(element));
        return [
          { range, options: { stickiness, className: `element hue-${mark.hue}${lit ? " lit" : ""}`, zIndex: 2 } },
        ];
      }
      case "step":
        return [
          {
            range,
            options: { stickiness, isWholeLine: true, className: "stepped", linesDecorationsClassName: "stepped-bar" },
          },
        ];
      case "focus": {
        const after = mark.value ? injected(` ⇒ ${mark.value} `, "in-place") : undefined;
        return [{ range, options: { stickiness, className: "in-hand", after } }];
      }
      case "conversion": {
        const after = injected(` ${mark.label} `, "conversion");
        // At the end of the line, where it pushes no code aside.
        const end = model.getLineMaxColumn(range.endLineNumber);
        return [{ range: range.setEndPosition(range.endLineNumber, end), options: { after } }];
      }
      case "diagnostic":
        return [];
    }
  });
}

export function showDiagnostics(model: Model, marks: readonly Mark[]): void {
  const markers = marks.flatMap((mark) => {
    if (mark.kind !== "diagnostic") return [];
    const { severity, title, detail, restsOn } = mark.diagnostic;
    const certain = severity === "error" && !restsOn?.length;
    return {
      ...rangeIn(model, mark.range).toJSON(),
      severity: certain ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
      message: `${title}\n${detail}`,
    };
  });
  monaco.editor.setModelMarkers(model, "whyplan", markers);
}
