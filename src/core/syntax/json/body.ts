import { error, spanning, type Diagnostic, type Range } from "../../base/index.ts";
import type { Attribute, Block, Body, Expression, ObjectItem, Parsed } from "../tree.ts";

/** The names of a block type's labels, or undefined if the name is not that of a block type. */
export type LabelsOf = (name: string) => readonly string[] | undefined;

const WRONG_TYPE = "Incorrect JSON value type";

/** A JSON object, or an array of them, as a body whose attributes may yet turn out to be blocks. */
export function jsonBody(value: Expression, diagnostics: Diagnostic[]): Body {
  const attributes = propertiesOf(value, diagnostics)
    .map(({ key, value }): Attribute => {
      return {
        name: key.jsonText ?? "",
        value,
        nameRange: key.range,
        range: spanning(key.range, value.range),
        json: true,
      };
    })
    .filter(({ name }) => name !== "//");
  const { range } = value;
  return { attributes, blocks: [], range, missingRange: { ...range, start: Math.max(range.end - 1, 0) } };
}

function propertiesOf(value: Expression, diagnostics: Diagnostic[]): readonly ObjectItem[] {
  if (value.kind === "null") return [];
  return (value.kind === "tuple" ? value.items : [value]).flatMap((item) => {
    if (item.kind === "object") return item.items;
    diagnostics.push(error(WRONG_TYPE, "A block, and each of its labels, is written as a JSON object.", item.range));
    return [];
  });
}

/**
 * Turns the JSON properties that a schema calls blocks into blocks. A body in native syntax comes back as it is.
 * With a `partial` schema a repeated name may still be blocks, and is no mistake yet.
 */
export function resolveBlocks(body: Body, labelsOf: LabelsOf, partial = false): Parsed<Body> {
  const diagnostics: Diagnostic[] = [];
  if (!body.attributes.some((attribute) => attribute.json)) return { tree: body, diagnostics };
  const attributes: Attribute[] = [];
  const names = new Set<string>();
  const blocks = [...body.blocks];
  for (const attribute of body.attributes) {
    const labels = attribute.json ? labelsOf(attribute.name) : undefined;
    if (labels) addBlocks({ attribute, labels, blocks, diagnostics }, attribute.value, []);
    else if (partial || !names.has(attribute.name)) attributes.push(attribute);
    else diagnostics.push(error("Duplicate argument", `"${attribute.name}" is set twice.`, attribute.nameRange));
    names.add(attribute.name);
  }
  return { tree: { ...body, attributes, blocks }, diagnostics };
}

interface Unpacking {
  readonly attribute: Attribute;
  readonly labels: readonly string[];
  readonly blocks: Block[];
  readonly diagnostics: Diagnostic[];
}

/** Each label is one more level of object; below the last comes one body, or an array of them. */
function addBlocks(unpacking: Unpacking, value: Expression, keys: readonly Expression[]): void {
  const { attribute, labels, blocks, diagnostics } = unpacking;
  const headerRange: Range = { ...value.range, end: value.range.start + 1 };
  if (keys.length < labels.length) {
    const properties = propertiesOf(value, diagnostics);
    const detail = `This object needs a property whose name is the ${attribute.name} block's ${labels[keys.length]}.`;
    if (properties.length === 0) diagnostics.push(error("Missing block label", detail, headerRange));
    for (const property of properties) addBlocks(unpacking, property.value, [...keys, property.key]);
    return;
  }
  if (value.kind !== "object" && value.kind !== "tuple") return void propertiesOf(value, diagnostics);
  for (const item of value.kind === "tuple" ? value.items : [value]) {
    blocks.push({
      type: attribute.name,
      labels: keys.map((key) => key.jsonText ?? ""),
      body: jsonBody(item, diagnostics),
      range: item.range,
      headerRange,
      typeRange: attribute.nameRange,
      labelRanges: keys.map((key) => key.range),
    });
  }
}
