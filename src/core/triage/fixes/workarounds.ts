import type { Finding, Fix, History } from "../../explain/index.ts";
import { traceOf } from "../../explain/read/trace.ts";
import { insertion } from "../../explain/rules/edits.ts";
import { ignoreFixes } from "../../explain/rules/ignore-changes.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { holdsMark, isWhollyKnown, partAt } from "../../values/index.ts";
import { literal } from "../repair/made-up.ts";
import { localAddress, topAttribute } from "../simulation.ts";

/** Kinds in which the state's value is one that the service keeps, so that writing it ends the difference. */
const SERVICE_KEEPS = new Set(["value-rewritten", "server-default", "list-order-diff", "drift"]);
/** Kinds of change that come back after every apply. */
export const LASTING: ReadonlySet<string> = new Set([...SERVICE_KEEPS, "lost-on-apply", "set-element-replaced"]);

/** What a reporter can do about a change that keeps coming back, as edits of its resource's block in `rebuilt`. */
export function workarounds(finding: Finding, reported: ResourceChange, rebuilt: History): Fix[] {
  const name = topAttribute(finding.attribute);
  const trace = traceOf(rebuilt);
  const own = rebuilt.plan.resources.find(({ address }) => localAddress(address) === localAddress(finding.address));
  const resource = own && trace.source.resource(own.address);
  if (!resource || !name || !LASTING.has(finding.kind)) return [];
  const kept = partAt(reported.before, name);
  const isPrinted =
    kept &&
    kept.kind !== "null" &&
    isWhollyKnown(kept) &&
    !holdsMark(kept, "sensitive") &&
    !reported.hidden?.some(([top]) => top === name);
  const mayAdopt =
    isPrinted &&
    SERVICE_KEEPS.has(finding.kind) &&
    own.schema.attributes.has(name) &&
    !resource.count &&
    !resource.forEach;
  const ignoring = ignoreFixes(trace, own.address, name).map((fix) => ({
    ...fix,
    title: `${fix.title}, later edits included`,
  }));
  if (!mayAdopt) return ignoring;
  const written = resource.body.attributes.find((attribute) => attribute.name === name)?.value.range;
  const { range } = resource.body;
  const edit = written
    ? { range: written, text: literal(kept) }
    : insertion(range, range.start + 1, `\n  ${name} = ${literal(kept)}`);
  return [{ title: `Write ${name} as the state has it`, edits: [edit] }, ...ignoring];
}
