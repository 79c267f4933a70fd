import type { Range } from "../../base/index.ts";
import { iteratorName } from "../../evaluate/index.ts";
import type { Block as Schema } from "../../schema/index.ts";
import type { Attribute, Block, Expression } from "../../syntax/index.ts";
import type { Fix } from "../finding.ts";
import { around, rewrite } from "./rewrites.ts";
import type { Scene } from "./scene.ts";

// Edits that turn an argument into blocks, and a block into an argument.

/** The whitespace with which the line of a place begins. */
export function indentAt(scene: Scene, { file, start }: Range): string {
  const text = scene.trace.history.files.get(file) ?? "";
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start - 1) + 1, start))![0];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** The lines of the blocks that an object, or brackets of objects, stand for. Undefined if they are not written out. */
function blockLines(scene: Scene, name: string, value: Expression, schema: Schema | undefined): string[] | undefined {
  const blocks = (value.kind === "tuple" ? value.items : [value]).map((object) => {
    const members =
      object.kind === "object"
        ? object.items.map(({ key, value: item }) => {
            if (key.kind !== "string") return undefined;
            const nested = schema?.blocks.get(key.value);
            return nested
              ? blockLines(scene, key.value, item, nested.block)
              : [`${key.value} = ${scene.code(item.range)}`];
          })
        : [undefined];
    return members.every((lines) => lines !== undefined) ? [`${name} {`, ...indented(members.flat()), "}"] : undefined;
  });
  return blocks.length > 0 && blocks.every((lines) => lines !== undefined) ? blocks.flat() : undefined;
}

/** An object with each item on a line of its own already reads as a block's body. */
function readsAsBody(scene: Scene, value: Expression, schema: Schema | undefined): boolean {
  const { range } = value;
  return (
    value.kind === "object" &&
    value.items.every(({ key, value: item }) => {
      const [between, after] = [
        { ...range, start: key.range.end, end: item.range.start },
        { ...range, start: item.range.end },
      ].map((each) => scene.trace.source.text(each));
      return (
        key.kind === "string" &&
        key.bare &&
        !schema?.blocks.has(key.value) &&
        between!.trim() === "=" &&
        /^[ \t]*(\r?\n|#|\/\/)/.test(after!)
      );
    })
  );
}

/** The attributes that each element of a computed value has, and whether it is one object and no list of them. */
function shapeOf(scene: Scene, value: Expression, address: string): { names: string[]; isSingle: boolean } | undefined {
  if (value.kind === "for" && !value.key && value.value.kind === "object")
    return { names: value.value.items.flatMap(({ key }) => (key.kind === "string" ? key.value : [])), isSingle: false };
  const named =
    value.kind === "traversal" ? scene.occurrences.named(value, scene.trace.place(address).prefix) : undefined;
  if (!named || named.rest.length > 0) return undefined;
  const definition = scene.occurrences.definition(named.address, "validate");
  const declared = scene.trace.source.variable(named.address)?.type;
  const type =
    declared && declared.kind !== "dynamic"
      ? declared
      : definition && scene.occurrences.reduction(definition).value.type;
  const element =
    type?.kind === "tuple" ? type.elements[0] : type?.kind === "list" || type?.kind === "set" ? type.element : type;
  return element?.kind === "object" ? { names: [...element.attributes.keys()], isSingle: element === type } : undefined;
}

/** `schema` is that of the blocks. */
export function asBlocks(
  scene: Scene,
  { name, value, range, nameRange }: Attribute,
  address: string,
  schema: Schema | undefined,
): Fix | undefined {
  if (readsAsBody(scene, value, schema))
    return rewrite(scene, "Drop the equals sign", { ...range, start: nameRange.end, end: value.range.start }, " ");
  const write = (title: string, lines: readonly string[]): Fix | undefined =>
    rewrite(scene, title, range, lines.join(`\n${indentAt(scene, range)}`));
  const lines = blockLines(scene, name, value, schema);
  if (lines)
    return write(
      value.kind === "tuple" && value.items.length > 1 ? "Write a block for each element" : "Write it as a block",
      lines,
    );
  const shape = shapeOf(scene, value, address);
  if (!shape) return undefined;
  const source = scene.code(value.range);
  const content = ["content {", ...indented(shape.names.map((each) => `${each} = ${name}.value.${each}`)), "}"];
  return write("Make the blocks with a dynamic block", [
    `dynamic "${name}" {`,
    ...indented([`for_each = ${shape.isSingle ? `[${source}]` : source}`, ...content]),
    "}",
  ]);
}

/** `blocks` are those around the error, outermost first. */
export function asArgument(scene: Scene, blocks: readonly Block[], name: string): Fix | undefined {
  const block = blocks.at(-1);
  if (block?.type === name) {
    const isOnly = blocks.at(-2)?.body.blocks.filter(({ type }) => type === name).length === 1;
    return isOnly ? around(scene, "Add the equals sign", block.typeRange, "", " =") : undefined;
  }
  // A dynamic block of keys and values, as some other types of resource take their tags.
  const argument = (holder: Block | undefined, wanted: string): string | undefined => {
    const written = holder?.body.attributes.find((each) => each.name === wanted);
    return written && scene.code(written.value.range);
  };
  const [collection, key, value] = [
    argument(block, "for_each"),
    ...["key", "value"].map((each) => argument(block?.body.blocks[0], each)),
  ];
  if (!block || !collection || !key || !value) return undefined;
  const iterator = iteratorName(block);
  const entry = `${key} => ${value}`.replaceAll(`${iterator}.key`, "key").replaceAll(`${iterator}.value`, "value");
  return rewrite(
    scene,
    `Set ${name} with a for expression`,
    block.range,
    `${name} = { for key, value in ${collection} : ${entry} }`,
  );
}
