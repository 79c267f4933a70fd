import type { Budget } from "../../../base/index.ts";
import { isReplacement, type Action, type OutputChange } from "../../../plans/index.ts";
import { plainLine, type Line, type Span } from "../../../render/index.ts";
import { objectValue } from "../../../values/index.ts";
import { differenceOf } from "../bridge/differences.ts";
import { plainProperties, withoutNulls, type Property } from "../bridge/properties.ts";
import type { Step } from "../bridge/resource.ts";
import { STACK_TYPE, stackName, urnOf, type Project } from "../project.ts";
import type { PulumiRelease } from "../releases.ts";
import { PropertyPrinter } from "./properties.ts";

export interface Preview {
  readonly project: Project;
  readonly release: PulumiRelease;
  readonly isNewStack: boolean;
  readonly steps: readonly Step[];
  readonly outputs: readonly OutputChange[];
  readonly budget: Budget;
  /** The steps were carried out: this is `pulumi up`. */
  readonly done?: boolean;
}

interface Operation {
  readonly name: string;
  readonly past: string;
  readonly symbol: Span;
}

const SAME: Operation = { name: "same", past: "", symbol: { text: "  " } };
const CREATE: Operation = { name: "create", past: "created", symbol: { text: "+ ", style: "create" } };
const UPDATE: Operation = { name: "update", past: "updated", symbol: { text: "~ ", style: "update" } };
const DELETE: Operation = { name: "delete", past: "deleted", symbol: { text: "- ", style: "delete" } };
const REPLACE: Operation = { name: "replace", past: "replaced", symbol: { text: "+-", style: "replace" } };

function operationOf(action: Action): Operation {
  if (isReplacement(action)) return REPLACE;
  return [CREATE, UPDATE, DELETE].find(({ name }) => name === action) ?? SAME;
}

function changed({ steps }: Preview): Step[] {
  return steps.filter(({ change }) => change.action !== "no-op");
}

function opening({ project, done }: Preview): Line {
  return plainLine(`${done ? "Updating" : "Previewing update"} (${project.stack}):`, "heading");
}

/** What `pulumi preview` prints in a terminal. */
export function renderTable(preview: Preview): Line[] {
  const outputs = outputLines(preview, 1);
  const listed = outputs.length > 0 ? [plainLine("Outputs:", "heading"), ...outputs, plainLine("")] : [];
  return [opening(preview), ...table(preview), plainLine(""), ...listed, ...summary(preview)];
}

/** The Plan column keeps room for three dots of progress. */
const GAPS = [2, 2, 5, 0];

function table(preview: Preview): Line[] {
  const { done, project } = preview;
  const status = (operation: Operation): string => (done || operation === SAME ? operation.past : operation.name);
  const stack = preview.isNewStack ? CREATE : SAME;
  const resources = changed(preview).map((step, index, { length }) => {
    const { address, action, instance } = step.change;
    const operation = operationOf(action);
    const type = `${index === length - 1 ? "└─" : "├─"} ${step.token.replace(/\/\w+/, "")}`;
    return { operation, address, cells: [type, instance.name, status(operation), info(step)] };
  });
  const hasInfo = resources.some(({ cells }) => cells[3]);
  const rows = [
    { operation: SAME, address: undefined, cells: ["Type", "Name", done ? "Status" : "Plan", hasInfo ? "Info" : ""] },
    { operation: stack, address: undefined, cells: [STACK_TYPE, stackName(project), status(stack), ""] },
    ...resources,
  ];
  const widths = GAPS.map(
    (gap, column) => rows.reduce((width, { cells }) => Math.max(width, cells[column]!.length), 0) + gap,
  );
  return rows.map(({ operation, address, cells }) => {
    const text = cells
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join("")
      .trimEnd();
    return { spans: [{ text: " " }, operation.symbol, { text: `  ${text}` }], address };
  });
}

function info({ differences }: Step): string {
  const keys = [...differences.keys()].toSorted();
  const symbolOf = (key: string): string =>
    !differences.get(key)!.old ? "+" : !differences.get(key)!.next ? "-" : "~";
  const groups = ["+", "-", "~"].map((symbol) => symbol + keys.filter((key) => symbolOf(key) === symbol).join(","));
  return keys.length > 0 ? `[diff: ${groups.filter((group) => group.length > 1).join("")}]` : "";
}

/** The stack counts as a resource. */
function summary({ steps, isNewStack, done }: Preview): Line[] {
  const operations = [isNewStack ? CREATE : SAME, ...steps.map(({ change }) => operationOf(change.action))];
  const count = (wanted: Operation): number => operations.filter((operation) => operation === wanted).length;
  const kinds = [CREATE, UPDATE, DELETE, REPLACE].filter((operation) => count(operation) > 0);
  const totals = [
    kinds.length > 1 && `${operations.length - count(SAME)} changes`,
    count(SAME) > 0 && `${count(SAME)} unchanged`,
  ].filter(Boolean);
  return [
    plainLine("Resources:", "heading"),
    ...kinds.map((kind) => ({
      spans: [{ text: "    " }, kind.symbol, { text: `${count(kind)} ${done ? kind.past : `to ${kind.name}`}` }],
    })),
    ...(totals.length > 0 ? [plainLine(`    ${totals.join(". ")}`)] : []),
  ];
}

/** An update lists all outputs, and a preview those that change. */
function outputLines({ outputs, release, isNewStack, done, budget }: Preview, depth: number): Line[] {
  const lines: Line[] = [];
  const addressOf = ({ path: [name, ...path] }: Property): Pick<Line, "address" | "path"> => ({
    address: `output.${name}`,
    path,
  });
  const printer = new PropertyPrinter(lines, release.unknownText, addressOf);
  const stackOutputs = (side: "before" | "after"): Required<Pick<Property, "value" | "path" | "entries">> => {
    const value = withoutNulls(objectValue(outputs.map((output) => [output.name, output[side]])));
    return { value, path: [], entries: plainProperties(value) };
  };
  const [old, next] = [stackOutputs("before"), stackOutputs("after")];
  if (done || (isNewStack && release.previewsNewOutputs)) printer.object(next.entries, depth, "create", false);
  else if (!isNewStack)
    printer.differences(differenceOf(old, next, { reportsWholeSets: false, budget })?.parts ?? new Map(), depth);
  return lines;
}

/** What `pulumi preview --diff` prints. */
export function renderDetails(preview: Preview): Line[] {
  const { project, release } = preview;
  const lines = [opening(preview)];
  const header = (
    depth: number,
    token: string,
    operation: Operation,
    facts: readonly string[],
    address?: string,
  ): void => {
    const indent = "    ".repeat(depth);
    lines.push({
      spans: [{ text: indent }, operation.symbol, { text: `${token}: (${operation.name})`, style: "heading" }],
      address,
    });
    for (const fact of facts) lines.push({ spans: [{ text: `${indent}    [${fact}]`, style: "muted" }], address });
  };
  header(0, STACK_TYPE, preview.isNewStack ? CREATE : SAME, [`urn=${urnOf(project, STACK_TYPE, stackName(project))}`]);
  for (const { token, change, stored, inputs, differences } of changed(preview)) {
    const { address, action, instance } = change;
    header(
      1,
      token,
      operationOf(action),
      [...(stored ? [`id=${stored.id}`] : []), `urn=${urnOf(project, token, instance.name)}`],
      address,
    );
    // What is deleted is shown from its saved inputs, whose paths are not Terraform's.
    const printer = new PropertyPrinter(lines, release.unknownText, ({ path }) => ({
      address,
      path: action === "delete" ? undefined : path,
    }));
    if (action === "create" || action === "delete") printer.object(inputs, 2, action, false);
    else printer.differences(differences, 2);
  }
  const outputs = outputLines(preview, 1);
  return [...lines, ...(outputs.length > 0 ? [plainLine("    --outputs:--"), ...outputs] : []), ...summary(preview)];
}
