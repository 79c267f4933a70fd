import { at, editable, error, pathTo, type Diagnostic, type Path, type Range, type Work } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import {
  impliedType,
  nestedBlockType,
  type Attribute as AttributeSchema,
  type Block as Schema,
} from "../../schema/index.ts";
import type { Attribute, Block, Body, Traversal } from "../../syntax/index.ts";
import {
  assumedMarks,
  convert,
  convertIn,
  deepMarks,
  joinMarks,
  listValue,
  mapValue,
  objectValue,
  setValue,
  STRING,
  tupleValue,
  unknownValue,
  withMarks,
  withOrigin,
  type Converted,
  type Mark,
  type Type,
  type Value,
} from "../../values/index.ts";
import {
  boundValue,
  evaluateExpression,
  misfitOf,
  withName,
  type Evaluation,
  type Scope,
} from "../expression/index.ts";
import { looksLegacy, writtenType } from "./attribute-types.ts";
import { checkBlockCount } from "./block-count.ts";
import { contentsOf, type BlockGroup } from "./contents.ts";
import { evaluateForEach, iterationsOf, readDynamic, restsOn, type Dynamic, type Iteration } from "./dynamic.ts";
import { emptyValue, objectOf, typeVaries } from "./empty.ts";
import type { BodyEvent } from "./events.ts";
import { traversalsBeforeExpansion } from "./references.ts";

/** Is given what a dynamic block's content reads from outside, before a real block is made of it. False makes none. */
export type Admit = (content: Body, traversals: () => readonly Traversal[]) => boolean;

/** In units of work, beside one for each member and for each step of the paths that are copied for the block. */
const BLOCK_COST = 150;

/** Where in a resource a body stands, and what surrounds it. */
interface BodyContext {
  /** The schema of the outermost body. */
  readonly resource: Schema;
  readonly scope: Scope;
  readonly work: Work<BodyEvent>;
  readonly admit: Admit | undefined;
  readonly diagnostics: Diagnostic[];
  readonly path: Path;
  /** The position in each dynamic block around it, which tells apart the blocks that one text makes. */
  readonly rounds: Path;
  /** Inside a dynamic block with an unknown for_each: the value of every argument, literals included. */
  readonly placeholder?: Value;
  /** Those of the for_each that made this very block. */
  readonly marks?: readonly Mark[];
}

/** One nested block, written or made by a dynamic block. */
interface Made {
  readonly value: Value;
  readonly key?: string;
  readonly header: Range;
  readonly opening: Range;
}

interface Expansion {
  readonly source: Block;
  readonly dynamic: Dynamic;
  readonly forEach: Value;
  readonly made: readonly (Made & { readonly iteration: Iteration })[];
}

/** Decodes a body to an object with every member of the schema, as Terraform hands it to a provider. */
export function evaluateBody(
  body: Body,
  schema: Schema,
  scope: Scope,
  work: Work<BodyEvent>,
  admit?: Admit,
): Evaluation {
  const diagnostics: Diagnostic[] = [];
  return {
    value: decode(body, schema, {
      resource: schema,
      scope,
      work,
      admit,
      diagnostics,
      path: [],
      rounds: [],
      placeholder: undefined,
      marks: undefined,
    }),
    diagnostics,
  };
}

/** Converts the value of the argument or variable at the site of `work`, and reports that. */
export function setArgument(written: Value, type: Type, release: Release, work: Work<BodyEvent>): Converted {
  const result = convertIn(release, written, type, work);
  work.trace?.({ kind: "argument-set", written, converted: result.ok ? result.value : undefined }, work.site);
  return result;
}

function decode(body: Body, schema: Schema, place: BodyContext): Value {
  const contents = contentsOf(body, schema);
  const entries = editable(emptyValue(schema).entries);
  place.work.budget.spend(BLOCK_COST + entries.size + place.path.length + place.rounds.length);
  place.diagnostics.push(...contents.diagnostics);
  for (const { written, schema: attribute } of contents.arguments) {
    entries.set(written.name, withMarks(decodeArgument(written, attribute, place), place.marks));
  }
  for (const group of contents.groups) entries.set(group.name, decodeGroup(group, body, schema, place));
  return objectOf(schema, entries);
}

function decodeArgument({ name, value: expression }: Attribute, schema: AttributeSchema, place: BodyContext): Value {
  const { scope } = place;
  if (place.placeholder) return { ...place.placeholder, type: schema.type };
  const work = place.work.trace
    ? at(place.work, { attribute: pathTo(place.path, name), range: expression.range })
    : place.work;
  const { value, diagnostics } = evaluateExpression(expression, scope, work);
  place.diagnostics.push(...diagnostics);
  const result = setArgument(value, writtenType(schema), scope.host.release, work);
  if (result.ok) return result.value;
  const marks = deepMarks(value);
  const detail = `This value does not fit "${name}": ${result.message}.`;
  place.diagnostics.push({
    ...error("Incorrect attribute value type", detail, expression.range, {
      code: "argument-type",
      name,
      ...misfitOf(value, result),
    }),
    restsOn: restsOn({ marks }),
  });
  return withMarks(unknownValue(schema.type), marks);
}

function decodeGroup(group: BlockGroup, body: Body, parent: Schema, place: BodyContext): Value {
  const path = pathTo(place.path, group.name);
  const made: Made[] = [];
  const expansions: Expansion[] = [];
  for (const block of group.blocks) {
    if (block.type === "dynamic") {
      const expansion = expand(block, group, made.length, place);
      if (expansion) expansions.push(expansion);
      for (const one of expansion?.made ?? []) made.push(one);
    } else {
      made.push(decodeBlock(block, block.body, block.labels[0], group, made.length, { ...place, marks: undefined }));
    }
  }

  const { release } = place.scope.host;
  const unknown =
    place.placeholder ?? expansions.find(({ forEach }) => forEach.kind === "unknown")?.made[0]?.iteration.element;
  // A lone block has no collection to make unknown, and blocks that stand for an attribute are joined by other code.
  const isCollection = !group.isAttribute && group.schema.nesting !== "single" && group.schema.nesting !== "group";
  const wholly = unknown && isCollection && release.does("unknownDynamicBlock") === "wholeCollection";
  const work = at(place.work, { attribute: path, range: group.blocks[0]?.range ?? body.missingRange });
  if (work.trace) {
    const values = made.map(({ value }) => value);
    for (const expansion of expansions) traceExpansion(expansion, values, path, Boolean(wholly), work);
  }
  if (wholly) return { ...unknown, type: nestedBlockType(group.schema) };

  const miscounted = checkBlockCount({ group, path, blocks: made, opening: body.missingRange }, release, work);
  const marks = expansions.reduce<Value["marks"]>((all, { forEach }) => joinMarks(all, forEach.marks), undefined);
  if (miscounted) place.diagnostics.push({ ...miscounted, restsOn: restsOn({ marks }) });
  return made.length > 0 ? collect(group, made, work, place) : emptyValue(parent).entries.get(group.name)!;
}

function decodeBlock(
  source: Block,
  body: Body,
  key: string | undefined,
  group: BlockGroup,
  position: number,
  place: BodyContext,
): Made {
  const { nesting, block: schema } = group.schema;
  const step = nesting === "list" || nesting === "set" ? [position] : key === undefined ? [] : [key];
  const value = decode(body, schema, { ...place, path: [...place.path, group.name, ...step] });
  const path = place.rounds.length > 0 ? place.rounds : undefined;
  const origin = { source: "configuration", range: source.range, instance: place.scope.instance, path } as const;
  // In a legacy schema the marks of a for_each reach only the arguments, not the block around them.
  const marks = place.marks && step.length > 0 && !looksLegacy(place.resource) ? place.marks : undefined;
  return {
    value: withMarks(withOrigin(value, origin), marks),
    key,
    header: source.headerRange,
    opening: body.missingRange,
  };
}

function expand(source: Block, group: BlockGroup, before: number, place: BodyContext): Expansion | undefined {
  const dynamic = readDynamic(source, group.schema.nesting === "map", place.diagnostics);
  if (!dynamic) return undefined;
  const work = at(place.work, { attribute: pathTo(place.path, group.name), range: dynamic.forEach.range });
  const forEach = evaluateForEach(dynamic, place.scope, work, place.diagnostics);
  if (!forEach) return undefined;

  let admitted = true;
  const made = work.budget.map(iterationsOf(forEach, dynamic), (iteration, round) => {
    const current = objectValue([
      ["key", iteration.key],
      ["value", iteration.element],
    ]);
    const inner: BodyContext = {
      ...place,
      scope: withName(place.scope, dynamic.iterator, withMarks(current, assumedMarks(forEach.marks))),
      rounds: pathTo(place.rounds, round),
      placeholder: place.placeholder ?? (forEach.kind === "unknown" ? iteration.element : undefined),
      marks: forEach.marks,
    };
    if (round === 0 && !inner.placeholder) admitted = admits(dynamic.content, group, inner);
    if (!admitted) return [];
    const key = dynamic.label && evaluateLabel(dynamic.label, inner);
    if (dynamic.label && key === undefined) return [];
    return [{ iteration, ...decodeBlock(source, dynamic.content, key, group, before + round, inner) }];
  });
  return admitted ? { source, dynamic, forEach, made: made.flat() } : undefined;
}

function admits(content: Body, { schema }: BlockGroup, { admit, scope }: BodyContext): boolean {
  const free = (): Traversal[] =>
    traversalsBeforeExpansion(content, schema.block).filter(({ root }) => !boundValue(scope, root));
  return admit?.(content, free) ?? true;
}

function evaluateLabel(
  label: NonNullable<Dynamic["label"]>,
  { scope, work, diagnostics }: BodyContext,
): string | undefined {
  const { value, diagnostics: found } = evaluateExpression(label, scope, work);
  diagnostics.push(...found);
  const text = convert(value, STRING, work);
  if (text.ok && text.value.kind === "string") return text.value.value;
  if (found.length === 0)
    diagnostics.push(
      error("Invalid dynamic block label", "A label must be a string that is known while planning.", label.range),
    );
  return undefined;
}

function collect(
  { name, schema }: BlockGroup,
  made: readonly Made[],
  work: Work<BodyEvent>,
  place: BodyContext,
): Value {
  const values = made.map(({ value }) => value);
  const varies = typeVaries(schema.block);
  if (schema.nesting === "set") return setValue(values, varies ? undefined : impliedType(schema.block), work);
  if (schema.nesting === "list") return varies ? tupleValue(values) : listValue(values);
  if (schema.nesting !== "map") return values[0]!;
  const entries = new Map<string, Value>();
  for (const { key = "", value, header } of made) {
    if (!entries.has(key)) entries.set(key, value);
    else
      place.diagnostics.push(
        error(`Duplicate ${name} block`, `Another "${name}" block has the label "${key}".`, header),
      );
  }
  return varies ? objectValue(entries) : mapValue(entries);
}

function traceExpansion(
  expansion: Expansion,
  all: readonly Value[],
  path: Path,
  wholly: boolean,
  work: Work<BodyEvent>,
): void {
  const { source, dynamic, forEach, made } = expansion;
  work.trace?.(
    {
      kind: "dynamic-expanded",
      path,
      range: source.range,
      forEachRange: dynamic.forEach.range,
      forEach,
      iterator: dynamic.iterator,
      blocks: made.map(({ iteration, value }) => ({ block: value, ...iteration })),
      unknown: forEach.kind === "unknown" ? (wholly ? "wholeCollection" : "placeholder") : undefined,
      all,
    },
    { ...work.site, range: source.range },
  );
}
