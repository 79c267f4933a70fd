import { loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
// The suggest feature's own entry leaves out the list of suggestions.
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/gotoError/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/snippet/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/hcl/register";
import "monaco-editor/languages/definitions/python/register";
import "monaco-editor/languages/definitions/typescript/register";
import { useTheme, type Theme } from "../../store/theme.ts";
import { indenting } from "./indenting.ts";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
// With the bundled copy in hand, the loader asks no CDN for one.
loader.config({ monaco });

export const THEME = "whyplan";

/** Those of base.css. The syntax is kept quiet, so that colour means an element. */
const PALETTES = {
  light: { paper: "#ffffff", desk: "#f8f8fc", ink: "#1c2030", faint: "#586079", accent: "#5b3fd1" },
  dark: { paper: "#15161e", desk: "#1b1c27", ink: "#e5e6f0", faint: "#a2a7bf", accent: "#b0a0ff" },
};

function applyColours(theme: Theme): void {
  const { paper, desk, ink, faint, accent } = PALETTES[theme];
  monaco.editor.defineTheme(THEME, {
    base: theme === "dark" ? "vs-dark" : "vs",
    inherit: false,
    rules: Object.entries({ "": ink, comment: faint, keyword: accent, type: accent }).map(([token, foreground]) => ({
      token,
      foreground,
    })),
    colors: {
      "editor.background": paper,
      "editor.foreground": ink,
      "editor.lineHighlightBackground": desk,
      "editorLineNumber.foreground": faint,
      "editorLineNumber.activeForeground": ink,
      "editorHoverWidget.background": desk,
      "editorSuggestWidget.background": desk,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, ink])),
    },
  });
  monaco.editor.setTheme(THEME);
}

applyColours(useTheme.getState().theme);
useTheme.subscribe(({ theme }) => applyColours(theme));

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: "Source. To leave the editor, press Escape and then Tab.",
  automaticLayout: true,
  editContext: false,
  fixedOverflowWidgets: true,
  fontFamily: getComputedStyle(document.body).getPropertyValue("--mono"),
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 16,
  padding: { top: 8, bottom: 8 },
  renderFinalNewline: "on",
  tabSize: 2,
  detectIndentation: false,
  folding: false,
  guides: { indentation: false },
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: "none",
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  // What is typed arrives as typed. A list that opens by itself has nothing selected, so Enter and Tab take nothing from it.
  suggest: { selectionMode: "never" },
  acceptSuggestionOnCommitCharacter: false,
  wordBasedSuggestions: "off",
  autoClosingBrackets: "never",
  autoClosingQuotes: "never",
  autoClosingComments: "never",
  autoSurround: "never",
  autoIndent: "none",
};

export function prepareEditor(editor: monaco.editor.IStandaloneCodeEditor): void {
  // It comes with an empty model, and models.ts keeps those of the files.
  editor.getModel()?.dispose();
  letEscapeLeave(editor);
  const typeKey = indenting(editor);
  // Text that arrives whole, as from dictation, has its own indentation.
  monaco.editor.registerCommand("type", (_, { text }: { text: string }) =>
    text.length > 1 ? editor.trigger("whole", "type", { text }) : typeKey(text),
  );
}

/** Tab leaves the editor if it comes straight after an Escape that closed no list. */
function letEscapeLeave(editor: monaco.editor.IStandaloneCodeEditor): void {
  let leaving = false;
  const setLeaving = (wanted: boolean): void => {
    if (wanted !== leaving) editor.updateOptions({ tabFocusMode: (leaving = wanted) });
  };
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode === monaco.KeyCode.Tab || keyCode === monaco.KeyCode.Shift) return;
    setLeaving(keyCode === monaco.KeyCode.Escape && !document.querySelector(".suggest-widget.visible"));
  });
  editor.onMouseDown(() => setLeaving(false));
  editor.onDidBlurEditorText(() => setLeaving(false));
}
