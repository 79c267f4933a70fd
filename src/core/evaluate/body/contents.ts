import { error, PerSchema, type Diagnostic } from "../../base/index.ts";
import { nearName, suggestion } from "../../config/index.ts";
import type { Attribute as AttributeSchema, Block as Schema, NestedBlock } from "../../schema/index.ts";
import { resolveBlocks, type Attribute, type Block, type Body } from "../../syntax/index.ts";
import { attributesAsBlocks } from "./attribute-types.ts";

/** A body sorted against a schema. It does not depend on any value, so all instances share it. */
export interface Contents {
  readonly arguments: readonly { readonly written: Attribute; readonly schema: AttributeSchema }[];
  /** Every block type that is written, or that must be. */
  readonly groups: readonly BlockGroup[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface BlockGroup {
  readonly name: string;
  readonly schema: NestedBlock;
  /** Static and `dynamic` ones, in source order. */
  readonly blocks: Block[];
  /** To the schema it is an attribute: a list or set of objects, which may be written as blocks. */
  readonly isAttribute: boolean;
}

const sorted = new PerSchema<Contents>();

export function contentsOf(body: Body, schema: Schema): Contents {
  return sorted.get(body, schema, () => sort(body, schema));
}

/** The labels of the block type of that name; undefined if there is none. */
export function labelsIn(schema: Schema | undefined, name: string): readonly string[] | undefined {
  const nested = schema?.blocks.get(name);
  return name === "dynamic" ? ["type"] : nested && labelsOf(nested);
}

function labelsOf({ nesting }: NestedBlock): readonly string[] {
  return nesting === "map" ? ["key"] : [];
}

function sort(written: Body, schema: Schema): Contents {
  const { tree: body, diagnostics: inJson } = resolveBlocks(written, (name) => labelsIn(schema, name));
  const diagnostics = [...inJson];
  const groups = groupBlocks(body, schema, diagnostics);

  const found: Contents["arguments"][number][] = [];
  for (const attribute of body.attributes) {
    const member = schema.attributes.get(attribute.name);
    if (member) found.push({ written: attribute, schema: member });
    else diagnostics.push(unsupportedArgument(attribute, schema));
  }
  schema.attributes.forEach(({ required }, name) => {
    if (!required || groups.has(name) || found.some(({ written }) => written.name === name)) return;
    diagnostics.push(
      error("Missing required argument", `"${name}" must be set here.`, body.missingRange, {
        code: "missing-argument",
        name,
      }),
    );
  });
  schema.blocks.forEach((nested, name) => {
    if (nested.minItems && !groups.has(name))
      groups.set(name, { name, schema: nested, blocks: [], isAttribute: false });
  });
  // `push` has reserved room for many more, which would be kept with every block.
  return { arguments: found.slice(), groups: [...groups.values()], diagnostics };
}

function groupBlocks(body: Body, schema: Schema, diagnostics: Diagnostic[]): Map<string, BlockGroup> {
  const groups = new Map<string, BlockGroup>();
  for (const block of body.blocks) {
    const dynamic = block.type === "dynamic";
    const name = dynamic ? (block.labels[0] ?? "") : block.type;
    const isArgument = body.attributes.some((attribute) => attribute.name === name);
    const nested = schema.blocks.get(name) ?? (isArgument ? undefined : attributesAsBlocks(schema).get(name));
    const wrongLabels = dynamic ? checkLabels(block, ["type"]) : nested && checkLabels(block, labelsOf(nested));
    if (wrongLabels || !nested) {
      diagnostics.push(wrongLabels ?? unsupportedBlock(block, name, schema));
      continue;
    }
    if (!groups.has(name))
      groups.set(name, { name, schema: nested, blocks: [], isAttribute: !schema.blocks.has(name) });
    groups.get(name)!.blocks.push(block);
  }
  return groups;
}

function checkLabels(block: Block, wanted: readonly string[]): Diagnostic | undefined {
  const { type, labels } = block;
  if (labels.length === wanted.length) return undefined;
  const detail = `A "${type}" block takes ${wanted.length === 0 ? "no label" : `one label, its ${wanted[0]}`}.`;
  return labels.length > wanted.length
    ? error(`Extraneous label for ${type}`, detail, block.labelRanges[wanted.length])
    : error(`Missing ${wanted[labels.length]} for ${type}`, detail, block.body.missingRange);
}

function unsupportedArgument({ name, nameRange, json }: Attribute, schema: Schema): Diagnostic {
  const hint = schema.blocks.has(name)
    ? ` It is a block: write ${name} { … } without the equals sign.`
    : suggestion(name, schema.attributes.keys());
  const title = json ? "Extraneous JSON object property" : "Unsupported argument";
  return error(title, `No argument named "${name}" can be set here.${hint}`, nameRange, {
    code: schema.blocks.has(name) ? "block-as-argument" : "unsupported-argument",
    name,
    near: nearName(name, [...schema.attributes.keys(), ...schema.blocks.keys()]),
  });
}

function unsupportedBlock(block: Block, name: string, schema: Schema): Diagnostic {
  const hint = schema.attributes.has(name)
    ? ` It is an argument: write ${name} = … with an equals sign.`
    : suggestion(name, schema.blocks.keys());
  const range = block.type === "dynamic" ? block.labelRanges[0] : block.typeRange;
  return error("Unsupported block type", `No block of type "${name}" can stand here.${hint}`, range, {
    code: schema.attributes.has(name) ? "argument-as-block" : "unsupported-block",
    name,
    near: nearName(name, [...schema.blocks.keys(), ...schema.attributes.keys()]),
  });
}
