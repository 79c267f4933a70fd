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
  folding: false,
  guides: { indentation: false },
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: "none",
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  acceptSuggestionOnEnter: "smart",
  wordBasedSuggestions: "off",
};

export function prepareEditor(editor: monaco.editor.IStandaloneCodeEditor): void {
  // It comes with an empty model, and models.ts keeps those of the files.
  editor.getModel()?.dispose();
  editor.onKeyDown(({ keyCode }) => keyCode === monaco.KeyCode.Escape && editor.updateOptions({ tabFocusMode: true }));
  editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: false }));
  // Text that arrives whole, as from dictation, is taken as it is: key by key it would be indented and closed twice.
  monaco.editor.registerCommand("type", (_, typed: { text: string }) =>
    editor.trigger(typed.text.length > 1 ? "whole" : "keyboard", "type", typed),
  );
}
