import { textAt } from "../../base/index.ts";
import { parseTypeConstraint } from "../../config/index.ts";
import type { Edit } from "../../explain/index.ts";
import { Release } from "../../releases/index.ts";
import { isNestedBlock, memberOf, membersOf, type Block as Schema, type Member } from "../../schema/index.ts";
import { applyEdits } from "../../session/index.ts";
import type { Block, Body } from "../../syntax/index.ts";
import { DYNAMIC, listType, mapType, type Type } from "../../values/index.ts";
import type { PrintedError } from "../../plans/text/index.ts";
import { addressOf, NOT_SHOWN, stringArgument, type Assembly } from "./assembly.ts";
import { madeUp } from "./made-up.ts";
import { calledFolder } from "./place.ts";
import { usesIn, type SchemaOf } from "./usage.ts";

/** Ends each line that a repair added to one of the report's own blocks. */
export const ADDED = "# not shown";

interface Gap {
  readonly name: string;
  readonly body: Body;
  readonly lines: readonly string[];
}

const ABSENCE = /^(?:Missing required argument|Insufficient)|required field is not set/;

/**
 * Adds the required arguments and blocks that a report leaves out, unless their absence is what it reports. The answer
 * is whether any was added.
 */
export function addRequired(assembly: Assembly, schemaOf: SchemaOf, errors: readonly PrintedError[]): boolean {
  const absences = errors.filter(({ title }) => ABSENCE.test(title));
  const reported = new Set(absences.flatMap(({ title, detail }) => `${title} ${detail}`.match(/[\w-]+/g) ?? []));
  const gapsOf = (folder: string, block: Block): Gap[] => {
    if (block.type === "module") return moduleGaps(assembly, folder, block, schemaOf);
    const schema = schemaOf(block);
    return schema ? gapsIn(block.body, schema, schemaOf(block, "newest"), block.labels[0]!) : [];
  };
  const edits: Edit[] = [];
  for (const folder of assembly.folders()) {
    for (const block of assembly.blocksIn(folder)) {
      const gaps = gapsOf(folder, block).filter(({ name }) => !reported.has(name));
      if (gaps.length === 0) continue;
      const { file } = block.range;
      const title = `${addressOf(block)} lacks ${gaps.map(({ name }) => name).join(", ")}, which it needs. Added made-up values.`;
      const lines = gaps.flatMap((gap) => gap.lines);
      const isMadeUp = file.endsWith(NOT_SHOWN);
      if (!isMadeUp && !assembly.propose(`required:${file}:${addressOf(block)}`, title, file, lines.join("\n")))
        continue;
      assembly.countCode(lines);
      for (const gap of gaps) edits.push(insertion(assembly, gap, isMadeUp ? "" : ` ${ADDED}`));
    }
  }
  for (const [path, text] of Object.entries(applyEdits({ files: Object.fromEntries(assembly.files) }, edits).files))
    assembly.files.set(path, text);
  return edits.length > 0;
}

/** Just before the closing brace. */
function insertion(assembly: Assembly, { body, lines }: Gap, remark: string): Edit {
  const { file, end } = body.range;
  const inside = textAt(assembly.files, body.range).slice(0, -1);
  const indent = /\n([ \t]*)$/.exec(inside)?.[1];
  const start = end - 1 - (indent?.length ?? 0);
  const text = lines.map((line) => `${indent ?? ""}  ${line}${remark}\n`).join("");
  return { range: { file, start, end: start }, text: indent === undefined ? `\n${text}` : text };
}

/** `newest` is the same block in the newest release, whose harvest may know which values are allowed. */
function gapsIn(body: Body, schema: Schema, newest: Schema | undefined, owner: string): Gap[] {
  const given = new Set([
    ...body.attributes.map(({ name }) => name),
    ...body.blocks.map(({ type, labels }) => (type === "dynamic" ? labels[0] : type)),
  ]);
  const inner = body.blocks.flatMap(({ type, labels, body: nested }) => {
    const name = type === "dynamic" ? (labels[0] ?? "") : type;
    const member = memberOf(schema, name);
    const bodies = type === "dynamic" ? nested.blocks.map((content) => content.body) : [nested];
    return member && isNestedBlock(member)
      ? bodies.flatMap((each) => gapsIn(each, member.block, newest?.blocks.get(name)?.block, type))
      : [];
  });
  return [
    ...needed(schema, given).map(([name, member]) => ({ name, body, lines: linesFor(name, member, newest, owner) })),
    ...inner,
  ];
}

function needed(schema: Schema, given: ReadonlySet<string | undefined>): [string, Member][] {
  const present = new Set(given);
  return membersOf(schema).filter(([name, member]) => {
    const choices = (member.exactlyOneOf ?? member.atLeastOneOf ?? []).map((path) => path.split(".").at(-1)!);
    const isRequired = isNestedBlock(member) ? (member.minItems ?? 0) > 0 : member.required;
    const isOnlyChoice = choices.length > 0 && !choices.some((choice) => present.has(choice));
    return !present.has(name) && (isRequired || isOnlyChoice) && present.add(name);
  });
}

function linesFor(
  name: string,
  member: Member,
  newest: Schema | undefined,
  owner: string,
  position?: number,
): string[] {
  if (!isNestedBlock(member))
    return [
      `${name} = ${madeUp({ name, owner, type: member.type, position }, { ...newest?.attributes.get(name), ...member })}`,
    ];
  return Array.from({ length: Math.max(1, member.minItems ?? 1) }, (_, index) => [
    `${name} {`,
    ...needed(member.block, new Set()).flatMap(([inner, of]) =>
      linesFor(inner, of, newest?.blocks.get(name)?.block, name, index).map((line) => `  ${line}`),
    ),
    "}",
  ]).flat();
}

function moduleGaps(assembly: Assembly, from: string, call: Block, schemaOf: SchemaOf): Gap[] {
  const given = new Set(call.body.attributes.map(({ name }) => name));
  const source = stringArgument(call, "source");
  const folder = calledFolder(from, call.labels[0] ?? "", source);
  const blocks = assembly.blocksIn(folder);
  const unset = blocks.filter(
    ({ type, labels, body }) =>
      type === "variable" && !given.has(labels[0]!) && !body.attributes.some(({ name }) => name === "default"),
  );
  const uses = usesIn(unset.length > 0 ? blocks : [], schemaOf);
  const gaps = unset.map((variable) => {
    const name = variable.labels[0]!;
    const value = madeUp({ name, type: typeOfVariable(variable), shape: uses.get(addressOf(variable))?.shape });
    return { name, body: call.body, lines: [`${name} = ${value}`] };
  });
  return given.has("source") ? gaps : [{ name: "source", body: call.body, lines: [`source = "./${folder}"`] }, ...gaps];
}

function typeOfVariable(variable: Block): Type {
  const quoted = stringArgument(variable, "type");
  if (quoted !== undefined)
    return quoted === "list" ? listType(DYNAMIC) : quoted === "map" ? mapType(DYNAMIC) : DYNAMIC;
  const written = variable.body.attributes.find(({ name }) => name === "type");
  return written ? parseTypeConstraint(written.value, new Release()).type : DYNAMIC;
}
