import * as monaco from "monaco-editor/editor";
import type { Range } from "../../../core/light.ts";
import { spliceBetween } from "../../store/patch.ts";
import { useWork } from "../../store/work.ts";

type Model = monaco.editor.ITextModel;

/** One for each file, so that each keeps its undo history. They last until other work is opened. */
const models = new Map<string, Model>();
let { opening } = useWork.getState();

function languageOf(file: string): string {
  if (/\.(tf|tofu|tfvars|hcl)$/.test(file)) return "hcl";
  // TypeScript's colours serve for JSON too.
  if (/\.([jt]s|json|tfstate)$/.test(file)) return "typescript";
  return file.endsWith(".py") ? "python" : "plaintext";
}

export function modelFor(file: string, text: string): Model {
  if (opening !== useWork.getState().opening) {
    opening = useWork.getState().opening;
    for (const model of models.values()) model.dispose();
    models.clear();
  }
  let model = models.get(file);
  if (!model) {
    models.set(file, (model = monaco.editor.createModel(text, languageOf(file))));
    // The core's offsets count one character for a line end.
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
  }
  return model;
}

export function fileOf(model: Model): string | undefined {
  return [...models].find(([, other]) => other === model)?.[0];
}

export function rangeIn(model: Model, { start, end }: Pick<Range, "start" | "end">): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** As one edit of only what differs, so that it can be undone and the view stays put. */
export function setText(model: Model, text: string): void {
  const old = model.getValue();
  if (old === text) return;
  const splice = spliceBetween(old, text);
  const edit = { range: rangeIn(model, splice), text: splice.text };
  model.pushStackElement();
  model.pushEditOperations(null, [edit], () => null);
  model.pushStackElement();
}
