import * as monaco from "monaco-editor/editor";
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { point, useElements } from "../../store/elements.ts";
import { useView } from "../../store/view.ts";
import { useWork } from "../../store/work.ts";
import { elementAt, useMarks } from "../marks.ts";
import type { EditorProps } from "../PlainEditor.tsx";
import { handleTyping } from "../typing.ts";
import { decorationsFor, showDiagnostics } from "./decorations.ts";
import { registerLanguage } from "./language.ts";
import { modelFor, rangeIn, setText } from "./models.ts";
import { createEditor } from "./setup.ts";
import "./monaco.css";

type Editor = monaco.editor.IStandaloneCodeEditor;

registerLanguage();

const views = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

export default function MonacoEditor({ file, text }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(undefined);
  const [predecessor] = useState(() => document.querySelector<HTMLTextAreaElement>(".source-text textarea:focus"));
  const opening = useWork((state) => state.opening);
  const reveal = useView((view) => view.reveal);
  const pointed = useElements((state) => state.pointed);
  const { diagnostics, explanation } = useMarks(file);
  const decorations = useRef<monaco.editor.IEditorDecorationsCollection>(undefined);

  useLayoutEffect(() => {
    const created = (editor.current = createEditor(parent.current!));
    decorations.current = created.createDecorationsCollection();
    return () => created.dispose();
  }, []);

  // The listener is off while the text is set, so that only the user's own edits are reported.
  useLayoutEffect(() => {
    const model = modelFor(file, text);
    if (editor.current!.getModel() !== model) switchTo(editor.current!, model, decorations.current!);
    setText(model, text);
    const listener = model.onDidChangeContent(({ changes, isUndoing, isRedoing }) =>
      handleTyping(file, model.getValue(), isUndoing || isRedoing ? "" : (changes[0]?.text ?? "")),
    );
    return () => listener.dispose();
  }, [file, text, opening]);

  // Whoever is typing in the plain editor goes on here.
  useLayoutEffect(() => {
    if (!predecessor) return;
    editor.current!.setSelection(
      rangeIn(editor.current!.getModel()!, { start: predecessor.selectionStart, end: predecessor.selectionEnd }),
    );
    editor.current!.focus();
  }, [predecessor]);

  useEffect(() => {
    if (diagnostics) showDiagnostics(editor.current!.getModel()!, diagnostics);
  }, [diagnostics]);

  // Without new marks, Monaco moves the old ones along with the edits.
  useEffect(() => {
    if (explanation) decorations.current!.set(decorationsFor(editor.current!.getModel()!, explanation, pointed));
  }, [explanation, pointed]);

  useEffect(() => {
    const pointAt = (position: monaco.Position | null): void =>
      point(
        (position && elementAt(explanation ?? [], editor.current!.getModel()!.getOffsetAt(position))?.elements) ?? [],
      );
    const listeners = [
      editor.current!.onMouseMove(({ target }) =>
        pointAt(target.type === monaco.editor.MouseTargetType.CONTENT_TEXT ? target.position : null),
      ),
      editor.current!.onMouseLeave(() => pointAt(null)),
      editor.current!.onDidChangeCursorPosition(({ position, source }) => source === "keyboard" && pointAt(position)),
    ];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [explanation]);

  useEffect(() => {
    if (reveal?.range.file !== file) return;
    const start = editor.current!.getModel()!.getPositionAt(reveal.range.start);
    editor.current!.layout();
    editor.current!.revealLineInCenterIfOutsideViewport(start.lineNumber);
    if (!reveal.select) return;
    editor.current!.setPosition(start);
    editor.current!.focus();
  }, [reveal, file]);

  return <div ref={parent} className="monaco" />;
}

function switchTo(
  editor: Editor,
  model: monaco.editor.ITextModel,
  decorations: monaco.editor.IEditorDecorationsCollection,
): void {
  const old = editor.getModel();
  if (old) views.set(old, editor.saveViewState());
  decorations.clear();
  editor.setModel(model);
  editor.restoreViewState(views.get(model) ?? null);
}
