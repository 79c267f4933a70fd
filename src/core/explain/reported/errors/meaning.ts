import type { Diagnostic, ErrorCode, Operands } from "../../../base/index.ts";
import { Storyboard } from "../../draw/storyboard.ts";
import { clip, listing } from "../../draw/words.ts";
import type { Told } from "../../errors/refusal.ts";
import type { FindingKind, Layer } from "../../finding.ts";
import type { Said } from "../../inquiry.ts";
import type { Item } from "../../step.ts";
import type { ShownBlock } from "./shown-code.ts";
import type { Blamed } from "./thread.ts";

/** What an error means by itself, where its configuration is not at hand. */
export interface Meaning {
  /** If absent, that of the table which it comes from. */
  readonly kind?: FindingKind;
  readonly title: string;
  /** What the error's text proves. Where that leaves two causes, both, and what tells them apart. */
  readonly cause: string;
  readonly advice?: string;
  readonly layer?: Layer;
  /** What the value was when it was refused. */
  readonly value?: Omit<Item, "id">;
}

/** What stands around an error. */
export interface Context {
  readonly error: Diagnostic;
  /** The other errors of the same output. */
  readonly others: readonly Diagnostic[];
  readonly said?: Said;
  /** The blocks of the report's code. */
  readonly blocks: readonly ShownBlock[];
  readonly blamed?: Blamed;
  /** The release of Terraform that the report shows to be in use. */
  readonly release?: string;
  /** The command that is said to fail, where it evaluates the configuration against a state that lacks some of it. */
  readonly partialRun?: "import" | "destroy";
}

export type Meanings = Partial<Record<ErrorCode, (operands: Operands, context: Context) => Meaning>>;

/** The right side of the first quoted argument. */
export function quotedValue({ source = "" }: Operands): string {
  return source.replace(/^\s*(?:[\w-]+\s*=|"[\w-]+":)\s*/, "").trim();
}

/** Whether the quoted argument is this reference and nothing else, so that what holds of one holds of the other. */
export function isWholeValue(name: string, operands: Operands): boolean {
  return [name, `"\${${name}}"`].includes(quotedValue(operands).replace(/\s+#.*|,$/, ""));
}

/** Terraform's own lines about the values in the expression, as one sentence. */
export function quotedFacts({ values = [] }: Operands): string {
  return values.length > 0 ? `The error says that ${listing(values, 3, ({ name, is }) => `${name} is ${is}`)}.` : "";
}

export function tellMeaning(
  error: Diagnostic,
  { title, cause, advice, layer = "configuration", value }: Meaning,
): Told {
  const { address, operands = {} } = error;
  cause = cause.trim();
  const { argument, source, values = [] } = operands;
  const board = new Storyboard();
  const pointed = [argument, address].filter(Boolean).join(" of ");
  // The quoted line may hold a secret that nothing marks, so its strings are left out.
  const line = source
    ?.split("\n")[0]!
    .trim()
    .replaceAll(/"(?:[^"\\$]|\\.|\$(?!\{))*"/g, '"…"');
  board.column("written", "Written", [{ id: "value", text: clip(line || pointed || "the configuration", 120) }]);
  board.step("written", "Written", pointed ? `The error points at ${pointed}.` : "The error names no argument.");
  const items =
    values.length > 0 && !value
      ? values
          .slice(0, 6)
          .map(({ name, is }, index) => ({ id: `value${index}`, text: name, note: is, from: ["value"] }))
      : [{ id: "value", ...(value ?? { text: title }) }];
  board.column("value", "Evaluated", items).step("value", "Evaluated", cause);
  board.column("refused", "Refused", [
    { id: "refused", text: clip(error.title, 120), state: "error", from: items.map(({ id }) => id) },
  ]);
  board.step("refused", "Refused", `Terraform stops with "${clip(error.title, 120)}".${advice ? ` ${advice}` : ""}`);
  return {
    title,
    summary: [cause, advice].filter(Boolean).join(" "),
    advice,
    layer,
    shows: "error",
    fixes: [],
    ...board.done(),
  };
}

/** The value that the error describes with these words, or else a word for it. */
export function described({ values = [] }: Operands, pattern: RegExp, otherwise: string = "the value"): string {
  return values.find(({ is }) => pattern.test(is))?.name ?? otherwise;
}

export function startsUpper(text: string): string {
  return text.replace(/^the /, "The ");
}

/** A whole resource, or all its instances, as the result of an expression: not in a string, a test or a loop's head. */
export const WHOLE_RESOURCE =
  /(?<=(?:^|\$\{|[?:]|(?<![\w\])])\[|^\[[^()]*,|\b(?:concat|flatten|values|element|one|tolist|toset)\()\s*)(?:data\.)?[a-z\d]+_\w+\.(?!(?:value|key)\b)[\w-]+(?:\[[^\]]*\]|\.\*)?(?![\w.[-]|\s*[=!?]|.*\)[.[])/;

/** The error lies in a module that was downloaded, which the reporter did not write. */
export function isInDownloadedModule({ file = "" }: Operands): boolean {
  return /\.terraform[\\/]modules/.test(file);
}

/** Terraform 0.12 prints an error in a provisioner's or a connection's arguments on one line, without its place. */
export function withProvisioner(meaning: Meaning, { error: { operands } }: Context): Meaning {
  return operands?.within === "provisioner"
    ? {
        ...meaning,
        cause: `${meaning.cause.trim()} The error has no place, so most likely it is in a provisioner or its connection block, which Terraform 0.12 evaluates only during apply.`,
      }
    : meaning;
}

/** Where the report is about an import or a destroy, why an expression that passes in a plan can fail there. */
export function whyPartial({ partialRun: command }: Context): string | undefined {
  return command === "import"
    ? "An import evaluates the whole configuration against the state as it is, so most likely this is made from a resource or a data source that has no instance in the state, and so is unknown. If a plain plan passes, that is it."
    : command &&
        "A destroy evaluates this while what it is made from is already gone from the state, and most likely that leaves it without a value. If a plain plan passes, that is it.";
}

/** Why an expression that seems to pick one element gives a list, if it has an index after a splat. */
export function indexedSplat(source: string): string | undefined {
  return /\[\*\](?:\.[\w-]+)+\[(?!\*)/.test(source)
    ? "An index after [*] applies to each element and not to the list, so the result is still a list."
    : undefined;
}
