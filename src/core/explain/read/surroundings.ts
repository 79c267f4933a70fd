import type { Path, Range } from "../../base/index.ts";
import { treesIn } from "../../config/index.ts";
import { childrenOf, parseFile, type Attribute, type Block, type Body, type Expression } from "../../syntax/index.ts";
import { within } from "./source.ts";
import { perTrace, type Trace } from "./trace.ts";

/** What is written around a place. It comes from the text alone, so it is there even if the file cannot be loaded. */
export interface Surroundings {
  /** Of the declaration, without instance keys. Failing that, the kind of block or the file's name. */
  readonly address: string;
  /** The nested blocks and the argument. A dynamic block counts as the type that it makes. */
  readonly path: Path;
  /** Outermost first. */
  readonly blocks: readonly Block[];
  readonly attribute?: Attribute;
  /** Outermost first. */
  readonly expressions: readonly Expression[];
}

const bodiesOf = perTrace(() => new Map<string, Body | undefined>());

const prefixesOf = perTrace(({ history: { configuration } }) => {
  const trees = configuration ? [...treesIn(configuration.root)].toReversed() : [];
  return new Map(trees.map(({ module, path }) => [module.folder, path.map((name) => `module.${name}.`).join("")]));
});

function bodyOf(trace: Trace, file: string): Body | undefined {
  const bodies = bodiesOf(trace);
  const text = trace.history.files.get(file);
  if (!bodies.has(file))
    bodies.set(file, text !== undefined && /\.(tf|tofu|tfvars)$/.test(file) ? parseFile(file, text).tree : undefined);
  return bodies.get(file);
}

export function surroundingsOf(trace: Trace, range: Range): Surroundings {
  const blocks: Block[] = [];
  let body = bodyOf(trace, range.file);
  for (let block; (block = body?.blocks.find((each) => within(range, each.range))); body = block.body)
    blocks.push(block);
  const attribute = body?.attributes.find((each) => within(range, each.range));
  const expressions: Expression[] = [];
  const holds = (each: Expression): boolean => within(range, each.range);
  for (let found = attribute && [attribute.value].find(holds); found; found = childrenOf(found).find(holds))
    expressions.push(found);

  const [outer, ...nested] = blocks;
  const names = nested.flatMap(({ type, labels }, index) =>
    type === "dynamic" ? labels : type === "content" && nested[index - 1]?.type === "dynamic" ? [] : [type],
  );
  const isOfDynamic = nested.at(-1)?.type === "dynamic";
  const isOwnAddress = !outer || outer.type === "locals" || (outer.type === "output" && attribute?.name === "value");
  const path = attribute && !isOfDynamic && !isOwnAddress ? [...names, attribute.name] : names;
  const prefix = prefixesOf(trace).get(range.file.includes("/") ? range.file.replace(/\/[^/]*$/, "") : ".") ?? "";
  // Blocks such as `moved` and `import` have no name, and are told apart by where they stand.
  const isNameless = outer && outer.labels.length === 0 && outer.type !== "locals";
  const local = isNameless
    ? `${outer.type} at ${trace.source.place(outer.range).split(", ").at(-1)}`
    : localAddress(outer, attribute, range.file);
  return { address: local ? prefix + local : range.file, path, blocks, attribute, expressions };
}

function localAddress(block: Block | undefined, attribute: Attribute | undefined, file: string): string | undefined {
  if (!block) return attribute && file.endsWith(".tfvars") ? `var.${attribute.name}` : undefined;
  const { type, labels } = block;
  if (type === "locals") return attribute ? `local.${attribute.name}` : type;
  return (type === "resource" && labels.length > 0 ? labels : [type === "variable" ? "var" : type, ...labels]).join(
    ".",
  );
}
