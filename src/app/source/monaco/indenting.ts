import * as monaco from "monaco-editor/editor";
import { contextAt } from "../../worker/editing/context.ts";

const STEP = "  ";

/**
 * Gives what the editor does with a typed character. Enter indents the new line, but only as an offer: a space takes
 * its place, so that someone who types the indentation too does not get it twice, and a closing bracket goes under the
 * line that opened it. Inside a heredoc, where indentation is part of the value, none is offered.
 */
export function indenting(editor: monaco.editor.IStandaloneCodeEditor): (character: string) => void {
  let offer: { readonly range: monaco.Range; readonly version: number; readonly closing: string } | undefined;

  return (character) => {
    const model = editor.getModel()!;
    const open =
      offer?.version === model.getVersionId() &&
      offer.range.collapseToEnd().equalsRange(editor.getSelection()) &&
      offer;
    offer = undefined;
    if (open && " \n}])".includes(character)) {
      const text = "}])".includes(character) ? open.closing : "";
      const cursor = open.range.getStartPosition().delta(0, text.length);
      editor.executeEdits("indenting", [{ range: open.range, text }], [monaco.Selection.fromPositions(cursor)]);
    }
    editor.trigger("keyboard", "type", { text: character });
    if (character !== "\n" || editor.getSelections()?.length !== 1) return;

    const start = editor.getPosition()!;
    const { margin, within } = contextAt(model.getValue().slice(0, model.getOffsetAt(start)));
    const rest = model.getLineContent(start.lineNumber);
    if (margin === undefined || within !== "code" || /^\s/.test(rest)) return;
    const text = /^[}\])]/.test(rest) ? margin : margin + STEP;
    const range = monaco.Range.fromPositions(start, start.delta(0, text.length));
    editor.executeEdits(
      "indenting",
      [{ range: range.collapseToStart(), text }],
      [monaco.Selection.fromPositions(range.getEndPosition())],
    );
    offer = { range, version: model.getVersionId(), closing: margin };
  };
}
