import type { Files } from "../../base/index.ts";
import type { Edit, Finding, Fix } from "../../explain/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { parseFile, type Block } from "../../syntax/index.ts";
import { holdsMark, isWhollyKnown, partAt } from "../../values/index.ts";
import { addressOf } from "../repair/draft.ts";
import { literal } from "../repair/made-up.ts";
import { localAddress, topAttribute } from "../simulation.ts";

/** Kinds in which the state's value is one that the service keeps, so that writing it ends the difference. */
const SERVICE_KEEPS = new Set(["value-rewritten", "server-default", "list-order-diff", "drift"]);
/** Kinds of change that come back after every apply. */
export const LASTING: ReadonlySet<string> = new Set([...SERVICE_KEEPS, "lost-on-apply", "set-element-replaced"]);

/** What a reporter can do about a change that keeps coming back, as edits of its resource's block. */
export function workarounds(finding: Finding, change: ResourceChange, files: Files): Fix[] {
  const name = topAttribute(finding.attribute);
  const block = [...files]
    .flatMap(([path, text]) => (path.endsWith(".tf") ? parseFile(path, text).tree.blocks : []))
    .find((each) => addressOf(each) === localAddress(finding.address));
  if (!block || !name || !LASTING.has(finding.kind)) return [];
  const kept = partAt(change.before, name);
  const isWhole =
    kept &&
    kept.kind !== "null" &&
    isWhollyKnown(kept) &&
    !holdsMark(kept, "sensitive") &&
    !change.hidden?.some(([top]) => top === name);
  const isArgument = !block.body.blocks.some(({ type, labels }) => type === name || labels[0] === name);
  const written = block.body.attributes.find((attribute) => attribute.name === name);
  const isShared = block.body.attributes.some(
    (attribute) => attribute.name === "count" || attribute.name === "for_each",
  );
  const adopt = isWhole &&
    isArgument &&
    !isShared &&
    SERVICE_KEEPS.has(finding.kind) && {
      title: `Write ${name} as the state has it`,
      edits: [
        written
          ? { range: written.value.range, text: literal(kept) }
          : atEnd(block, `  ${name} = ${literal(kept)}\n`, files),
      ],
    };
  const ignore = ignoring(block, name, files);
  return [
    ...(adopt ? [adopt] : []),
    ...(ignore ? [{ title: `Ignore changes to ${name}, later edits included`, edits: [ignore] }] : []),
  ];
}

function ignoring(block: Block, name: string, files: Files): Edit | undefined {
  const lifecycle = block.body.blocks.find(({ type }) => type === "lifecycle");
  if (!lifecycle) return atEnd(block, `\n  lifecycle {\n    ignore_changes = [${name}]\n  }\n`, files);
  const listed = lifecycle.body.attributes.find((attribute) => attribute.name === "ignore_changes")?.value;
  if (!listed) return atEnd(lifecycle, `    ignore_changes = [${name}]\n`, files);
  const start = listed.range.start + 1;
  return listed.kind === "tuple" ? { range: { ...listed.range, start, end: start }, text: `${name}, ` } : undefined;
}

/** Whole lines, put above a block's closing brace. */
function atEnd({ range }: Block, lines: string, files: Files): Edit {
  const indent = /\n([ \t]*)$/.exec(files.get(range.file)!.slice(range.start, range.end - 1))?.[1];
  const start = range.end - 1 - (indent?.length ?? 0);
  return { range: { ...range, start, end: start }, text: indent === undefined ? `\n${lines}` : lines };
}
