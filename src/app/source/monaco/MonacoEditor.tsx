import ReactMonaco from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import { useEffect, useLayoutEffect, useState, type ReactNode } from "react";
import { stepThroughSelection } from "../../stepper/CursorButton.tsx";
import { point, useElements } from "../../store/elements.ts";
import { useView } from "../../store/view.ts";
import { useWork } from "../../store/work.ts";
import { elementAt, useMarks } from "../marks.ts";
import type { EditorProps } from "../PlainEditor.tsx";
import { noteSelection } from "../selection.ts";
import { handleTyping } from "../typing.ts";
import { decorationsFor, showDiagnostics } from "./decorations.ts";
import { registerLanguage } from "./language.ts";
import { modelFor, rangeIn, setText } from "./models.ts";
import { OPTIONS, prepareEditor, THEME } from "./setup.ts";
import "./monaco.css";

type Editor = monaco.editor.IStandaloneCodeEditor;

registerLanguage();

const views = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

interface Props extends EditorProps {
  /** The editor shows the text, and has taken over the cursor of the plain one. */
  readonly onReady: () => void;
}

export default function MonacoEditor(props: Props): ReactNode {
  const [editor, setEditor] = useState<Editor>();

  function handleMount(mounted: Editor): void {
    prepareEditor(mounted);
    mounted.addAction({
      id: "whyplan.stepThrough",
      label: "Step Through This Expression",
      keybindings: [monaco.KeyMod.Alt | monaco.KeyCode.Enter],
      contextMenuGroupId: "navigation",
      run: stepThroughSelection,
    });
    setEditor(mounted);
  }

  return (
    <div className="monaco" inert={!editor}>
      <ReactMonaco theme={THEME} options={OPTIONS} loading={null} keepCurrentModel onMount={handleMount} />
      {editor && <Contents {...props} editor={editor} />}
    </div>
  );
}

/** Keeps the editor's text, marks and cursor in step with the page. */
function Contents({ editor, file, text, onReady }: Props & { readonly editor: Editor }): ReactNode {
  const [predecessor] = useState(() => document.querySelector<HTMLTextAreaElement>(".source-text textarea:focus"));
  const opening = useWork((state) => state.opening);
  const reveal = useView((view) => view.reveal);
  const pointed = useElements((state) => state.pointed);
  const { diagnostics, explanation } = useMarks(file);
  const [decorations] = useState(() => editor.createDecorationsCollection());

  // The listener is off while the text is set, so that only the user's own edits are reported.
  useLayoutEffect(() => {
    const model = modelFor(file, text);
    if (editor.getModel() !== model) switchTo(editor, model, decorations);
    setText(model, text);
    const listener = model.onDidChangeContent(({ changes, isUndoing, isRedoing }) =>
      handleTyping(file, model.getValue(), isUndoing || isRedoing ? "" : (changes[0]?.text ?? "")),
    );
    return () => listener.dispose();
  }, [editor, decorations, file, text, opening]);

  // Whoever is typing in the plain editor goes on here.
  useLayoutEffect(() => {
    if (!predecessor) return;
    editor.setSelection(
      rangeIn(editor.getModel()!, { start: predecessor.selectionStart, end: predecessor.selectionEnd }),
    );
    editor.focus();
  }, [editor, predecessor]);

  useLayoutEffect(() => onReady(), [onReady]);

  useEffect(() => {
    const listener = editor.onDidChangeCursorSelection(({ selection }) => {
      const model = editor.getModel()!;
      const [start, end] = [selection.getStartPosition(), selection.getEndPosition()];
      noteSelection({ file, start: model.getOffsetAt(start), end: model.getOffsetAt(end) });
    });
    return () => listener.dispose();
  }, [editor, file]);

  useEffect(() => {
    if (diagnostics) showDiagnostics(editor.getModel()!, diagnostics);
  }, [editor, diagnostics]);

  // Without new marks, Monaco moves the old ones along with the edits.
  useEffect(() => {
    if (explanation) decorations.set(decorationsFor(editor.getModel()!, explanation, pointed));
  }, [editor, decorations, explanation, pointed]);

  useEffect(() => {
    const pointAt = (position: monaco.Position | null): void =>
      point((position && elementAt(explanation ?? [], editor.getModel()!.getOffsetAt(position))?.elements) ?? []);
    const listeners = [
      editor.onMouseMove(({ target }) =>
        pointAt(target.type === monaco.editor.MouseTargetType.CONTENT_TEXT ? target.position : null),
      ),
      editor.onMouseLeave(() => pointAt(null)),
      editor.onDidChangeCursorPosition(({ position, source }) => source === "keyboard" && pointAt(position)),
    ];
    return () => listeners.forEach((listener) => listener.dispose());
  }, [editor, explanation]);

  useEffect(() => {
    if (reveal?.range.file !== file) return;
    const start = editor.getModel()!.getPositionAt(reveal.range.start);
    editor.layout();
    editor.revealLineInCenterIfOutsideViewport(start.lineNumber);
    if (!reveal.select) return;
    editor.setPosition(start);
    editor.focus();
  }, [editor, reveal, file]);

  return null;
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
