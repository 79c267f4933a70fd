import * as monaco from "monaco-editor/editor";
import { isConfigurationFile, NEWEST_RELEASE, type Hover } from "../../../core/light.ts";
import { ask, useResults } from "../../store/results.ts";
import { askAside } from "../../store/scheduler.ts";
import { currentScenario, fileText } from "../../store/work.ts";
import type { Completion } from "../../worker/editing/complete.ts";
import type { Workspace } from "../../worker/editing/look-up.ts";
import { fileOf, rangeIn } from "./models.ts";

const MOST_SHOWN = 2000;

const { CompletionItemKind } = monaco.languages;
const ICONS: Record<Completion["kind"], monaco.languages.CompletionItemKind> = {
  type: CompletionItemKind.Class,
  block: CompletionItemKind.Struct,
  argument: CompletionItemKind.Property,
  function: CompletionItemKind.Function,
  reference: CompletionItemKind.Variable,
  value: CompletionItemKind.EnumMember,
};

/** Hovers are Markdown, and the user's text must stay text in them. */
function plain(text: string): string {
  return text.replaceAll(/[!-/:-@[-`{-~]/g, "\\$&");
}

function code(text: string): string {
  const shown = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text;
  const fence = "`".repeat(Math.max(2, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return `${fence}hcl\n${shown}\n${fence}`;
}

function describe({ values, more }: Hover): string[] {
  const parts = values.map(({ instance, text, type, unknowns }) =>
    [
      `**${plain(type.slice(0, MOST_SHOWN))}**${values.length > 1 ? ` in ${plain(instance)}` : ""}`,
      code(text),
      ...unknowns.slice(0, 3).map(({ path, about }) => plain(path ? `${path}: ${about}` : about)),
    ].join("\n\n"),
  );
  return more > 0 ? [...parts, `and ${more} more`] : parts;
}

function workspaceFor(file: string): Workspace {
  const { files, schemas } = currentScenario();
  const sources = Object.entries(files).filter(([path]) => path === file || isConfigurationFile(path));
  const releases = useResults.getState().shown?.releases ?? {
    tool: "terraform",
    terraform: NEWEST_RELEASE,
    providers: {},
  };
  return { files: Object.fromEntries(sources), schemas, releases };
}

export function registerLanguage(): void {
  monaco.languages.registerHoverProvider(["hcl", "typescript", "python"], {
    async provideHover(model, position) {
      const [file = "", offset] = [fileOf(model), model.getOffsetAt(position)];
      const text = fileText(currentScenario(), file);
      const [about, value] = await Promise.all([
        askAside((api) => api.editing.describeAt(workspaceFor(file), file, offset)),
        // The values of a stale plan are at other offsets.
        ask(async (api, planned) =>
          fileText(planned, file) === text ? api.explaining.hover(file, offset) : undefined,
        ),
      ]);
      const parts = [
        ...(about ? [[code(about.name), ...about.facts.map(plain)].join("\n\n")] : []),
        ...(value ? describe(value) : []),
      ];
      if (model.isDisposed()) return undefined;
      return { range: value && rangeIn(model, value.range), contents: parts.map((part) => ({ value: part })) };
    },
  });

  monaco.languages.registerCompletionItemProvider("hcl", {
    triggerCharacters: ['"', "."],
    async provideCompletionItems(model, position) {
      const [file = "", offset] = [fileOf(model), model.getOffsetAt(position)];
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
      const before = model.getValue().slice(0, offset);
      const { completions, partial } = await askAside((api) => api.editing.complete(workspaceFor(file), file, before));
      const suggestions = completions.map(({ label, kind, detail, snippet, first }) => ({
        range,
        label,
        detail,
        kind: ICONS[kind],
        sortText: `${first ? 0 : 1}${label}`,
        insertText: snippet ?? label,
        insertTextRules: snippet ? monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet : undefined,
      }));
      return { suggestions, incomplete: partial };
    },
  });
}
