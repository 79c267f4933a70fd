import { iteratorName } from "../../../evaluate/index.ts";
import { bodyOf, isNestedBlock, memberOf, type Block } from "../../../schema/index.ts";
import type { Body, Expression } from "../../../syntax/index.ts";
import { NUMBER } from "../../../values/index.ts";
import { Shape } from "./shape.ts";
import { binding, shapesOf, noteUse, type Reader } from "./uses.ts";

/** Notes the uses in the body of a top-level block as it is parsed, with its `count` or `for_each` still in it. */
export function noteUses(body: Body, schema: Block | undefined, reader: Reader): void {
  const argument = (wanted: string): Expression | undefined =>
    body.attributes.find(({ name }) => name === wanted)?.value;
  readBody(body, schema, repeating({ count: argument("count"), forEach: argument("for_each") }, reader));
}

/** The reader for what stands in a repeated block. */
export function repeating({ count, forEach }: { count?: Expression; forEach?: Expression }, reader: Reader): Reader {
  if (count) noteUse(count, reader, { type: NUMBER });
  const elements = forEach ? shapesOf(forEach, reader).map((shape) => shape.note({ kind: "map" }).each()) : [];
  return binding(reader, "each", iterator(elements));
}

/** What `each` or a dynamic block's iterator stands for: objects whose `value` is an element. */
function iterator(elements: readonly Shape[]): Shape[] {
  return elements.map((element) => {
    const shape = new Shape();
    shape.attributes.set("value", element);
    return shape;
  });
}

export function readBody(body: Body, schema: Block | undefined, reader: Reader): void {
  for (const { name, value } of body.attributes) {
    const member = schema && memberOf(schema, name);
    const [example] = member?.allowed ?? [];
    noteUse(value, reader, { name, type: member && !isNestedBlock(member) ? member.type : undefined, example });
  }
  for (const block of body.blocks) {
    const dynamic = block.type === "dynamic";
    const member = schema && memberOf(schema, dynamic ? (block.labels[0] ?? "") : block.type);
    const inner = member && bodyOf(member);
    if (!dynamic) readBody(block.body, inner, reader);
    else {
      const forEach = block.body.attributes.find(({ name }) => name === "for_each");
      const elements = forEach ? shapesOf(forEach.value, reader).map((shape) => shape.each()) : [];
      const within = binding(reader, iteratorName(block), iterator(elements));
      for (const content of block.body.blocks) readBody(content.body, inner, within);
    }
  }
}
