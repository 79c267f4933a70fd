import { byteLength, compareText, goQuote } from "../../base/index.ts";
import { stateKey, type FlatLine, type Change011, type Plan011 } from "../../engines/terraform011/index.ts";
import { isReplacement, type Action } from "../../plans/index.ts";
import type { Release } from "../../releases/index.ts";
import { formatModule } from "../../state/index.ts";
import { ACTION_SYMBOLS } from "../heading.ts";
import { BLANK, plainLine, type Line, type Span } from "../line.ts";
import { noChanges, summary } from "../plan.ts";
import { valueSpan } from "../sheet.ts";
import { renderDiagnostics011 } from "./errors.ts";

const REPLACE: Action = "delete-then-create";
const LEGEND: readonly [Action, string][] = [
  ["create", "create"],
  ["update", "update in-place"],
  ["delete", "destroy"],
  [REPLACE, "destroy and then create replacement"],
  ["read", "read (data resources)"],
];

/** What `terraform plan -no-color` prints up to 0.11: warnings, and then errors or the plan. */
export function renderPlan011(plan: Plan011, release: Release): Line[] {
  const notices = renderDiagnostics011(plan, release);
  if (plan.failedIn) return notices;
  const changes = plan.resources.filter(({ action }) => action !== "no-op");
  const printed =
    changes.length === 0
      ? noChanges(release)
      : release.does("alignsWholeFlatPlan")
        ? aligned(changes, release)
        : unaligned(changes, release);
  return notices.length > 0 ? [...notices, BLANK, ...printed] : printed;
}

/** Both orders of replacement have one symbol. */
function shownAction({ action }: Change011): Action {
  return isReplacement(action) ? REPLACE : action;
}

/** Terraform trims the whole list, so the first resource loses its indent and no blank line follows the last. */
function aligned(changes: readonly Change011[], release: Release): Line[] {
  const actions = new Set(changes.map(shownAction));
  const width = changes.reduce((widest, { lines }) => Math.max(widest, keyWidth(lines)), 0);
  const resources = changes.flatMap((change, index) => {
    const symbol = ACTION_SYMBOLS[shownAction(change)];
    const note: Span[] = isReplacement(change.action) ? [{ text: " (new resource required)", style: "replace" }] : [];
    if (change.mayReplace) note.push({ text: " (it may be a replacement)", style: "replace" });
    const first = heading(
      change,
      index === 0 ? { ...symbol, text: symbol.text.trimStart() } : symbol,
      change.address,
      note,
    );
    return [...(index === 0 ? [] : [BLANK]), first, ...change.lines.map((line) => attribute(change, line, 6, width))];
  });
  return [
    plainLine("An execution plan has been generated and is shown below."),
    plainLine("Resource actions are indicated with the following symbols:"),
    ...LEGEND.filter(([action]) => actions.has(action)).map(([action, meaning]) => ({
      spans: [ACTION_SYMBOLS[action], { text: ` ${meaning}` }],
    })),
    BLANK,
    plainLine("Terraform will perform the following actions:"),
    BLANK,
    ...resources,
    summary(changes, release),
  ];
}

/** The oldest layout names an instance as the state does, and sorts by that text within each module. */
function unaligned(changes: readonly Change011[], release: Release): Line[] {
  const named = changes.map((change) => ({
    change,
    module: formatModule(change.instance.module).replaceAll(".module.", "."),
    key: stateKey(change.instance),
  }));
  const resources = named
    .sort((a, b) => compareText(a.module, b.module) || compareText(a.key, b.key))
    .flatMap(({ change, module, key }) => {
      const symbol = ACTION_SYMBOLS[shownAction(change)];
      const lines = change.lines.filter((line) => line.key !== "id");
      const first = heading(
        change,
        { ...symbol, text: symbol.text.trimStart() },
        module ? `${module}.${key}` : key,
        [],
      );
      const width = keyWidth(lines);
      return [first, ...lines.map((line) => attribute(change, line, 4, width)), BLANK];
    });
  return [
    plainLine("The Terraform execution plan has been generated and is shown below."),
    BLANK,
    ...resources,
    BLANK,
    summary(changes, release),
  ];
}

function keyWidth(lines: readonly FlatLine[]): number {
  return lines.reduce((widest, { key }) => Math.max(widest, byteLength(key)), 0);
}

function heading({ address, reason, deposed }: Change011, symbol: Span, name: string, notes: readonly Span[]): Line {
  const tainted = reason === "replace_because_tainted" ? " (tainted)" : "";
  return {
    spans: [symbol, { text: ` ${name}${tainted}${deposed ? " (deposed)" : ""}`, style: "heading" }, ...notes],
    address,
  };
}

function attribute({ address, action }: Change011, line: FlatLine, indent: number, width: number): Line {
  const { key, old, sensitive, requiresNew, removed, path } = line;
  const showsOld = action !== "create" && action !== "read";
  const spans: Span[] = [{ text: `${" ".repeat(indent)}${key}:${" ".repeat(width - byteLength(key))} ` }];
  if (showsOld) spans.push({ text: `${sensitive ? "<sensitive>" : goQuote(old)} => ` });
  spans.push(newValue(line));
  if (requiresNew && isReplacement(action)) spans.push({ text: " (forces new resource)", style: "replace" });
  else if (sensitive && showsOld) spans.push({ text: " (attribute changed)", style: "update" });
  return { spans, address, path, side: removed ? "before" : "after" };
}

/** An unknown shows as `<computed>` only where the provider has no source text for it. */
function newValue({ new: text, computed, sensitive, value, path = [] }: FlatLine): Span {
  if (computed && text === "") return { text: "<computed>", style: "unknown" };
  if (sensitive) return { text: "<sensitive>", style: "muted" };
  return value
    ? valueSpan(goQuote(text), value, path.length > 1, computed ? "unknown" : undefined)
    : { text: goQuote(text) };
}
