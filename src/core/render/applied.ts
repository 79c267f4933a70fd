import { hasErrors } from "../base/index.ts";
import type { Applied, AppliedChange, ResourceChange, Tolerated } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { isSensitive, partAt, type Value } from "../values/index.ts";
import { renderDiagnostics, type Printing } from "./diagnostics.ts";
import { plainLine, type Line } from "./line.ts";
import { printedSource } from "./printed-source.ts";

type Operation = "create" | "update" | "delete" | "read";

const OPERATIONS: Readonly<Record<Operation, { readonly begins: string; readonly noun: string }>> = {
  create: { begins: "Creating", noun: "Creation" },
  update: { begins: "Modifying", noun: "Modifications" },
  delete: { begins: "Destroying", noun: "Destruction" },
  read: { begins: "Reading", noun: "Read" },
};

/** What `terraform apply` prints, without durations, and the warnings that it would only write to its log. */
export function renderApplied(applied: Applied, printing: Printing): Line[] {
  const failed = new Set(
    applied.diagnostics.filter(({ severity }) => severity === "error").map(({ address }) => address),
  );
  const steps = applied.changes.flatMap((step) => progress(step, failed.has(step.change.address)));
  const warnings = toleratedWarnings(applied, printing.release);
  const end = hasErrors(applied.diagnostics) ? [] : [summary(applied.changes.map(({ change }) => change))];
  const parts = [steps, ...warnings, renderDiagnostics(applied.diagnostics, printing), end];
  return parts.flatMap((part) => (part.length > 0 ? [plainLine(""), ...part] : [])).slice(1);
}

function operationsOf({ action }: ResourceChange): Operation[] {
  return action.split("-then-").filter((name): name is Operation => name in OPERATIONS);
}

function idNote(object: Value): string {
  const id = partAt(object, "id");
  return id?.kind === "string" && !isSensitive(id) ? ` [id=${id.value}]` : "";
}

function progress({ change, saved }: AppliedChange, failed: boolean): Line[] {
  const { address } = change;
  const rows = operationsOf(change).flatMap((operation) => {
    const { begins, noun } = OPERATIONS[operation];
    const touchesOld = operation === "update" || operation === "delete";
    return [
      `${begins}...${touchesOld ? idNote(change.before) : ""}`,
      `${noun} complete${operation === "delete" ? "" : idNote(saved)}`,
    ];
  });
  if (change.importId !== undefined) rows.unshift(`Import complete [id=${change.importId}]`);
  return (failed ? rows.slice(0, -1) : rows).map((row) => ({ spans: [{ text: `${address}: ${row}` }], address }));
}

/** One log entry for each resource and check. */
function toleratedWarnings({ tolerated, changes }: Applied, release: Release): Line[][] {
  const providers = new Map(changes.map(({ change }) => [change.address, change.provider]));
  const entries = new Map<string, Line[]>();
  for (const difference of tolerated) {
    const { address, check, path, problem } = difference;
    const key = `${check} ${address}`;
    if (!entries.has(key)) entries.set(key, logHeading(difference, providers.get(address), release));
    entries.get(key)!.push({ spans: [{ text: `      - ${problem}` }], address, path, side: "after" });
  }
  return [...entries.values()];
}

function logHeading(tolerated: Tolerated, applied: string | undefined, release: Release): Line[] {
  const { address, check, provider: source = applied } = tolerated;
  const provider = source ? `Provider "${printedSource(source, release)}"` : "The provider";
  const fault = check === "plan" ? "an invalid plan" : "an unexpected new value";
  const text = ` ${provider} produced ${fault} for ${address}, but we are tolerating it because it is using the legacy plugin SDK.`;
  return [
    { spans: [{ text: "[WARN]", style: "warning" }, { text }], address },
    plainLine("    The following problems may be the cause of any confusing errors from downstream operations:"),
  ];
}

function summary(changes: readonly ResourceChange[]): Line {
  const operations = changes.flatMap(operationsOf);
  const count = (wanted: Operation): number => operations.filter((operation) => operation === wanted).length;
  const imported = changes.filter(({ importId }) => importId !== undefined).length;
  const counts = `${count("create")} added, ${count("update")} changed, ${count("delete")} destroyed`;
  return plainLine(`Apply complete! Resources: ${imported > 0 ? `${imported} imported, ` : ""}${counts}.`, "create");
}
