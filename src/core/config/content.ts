import type { Range } from "../base/index.ts";
import type { Behaviour, BehaviourName } from "../releases/index.ts";
import { resolveBlocks, type Attribute, type Block, type Body, type Expression } from "../syntax/index.ts";
import type { Loading } from "./loading.ts";
import type { Declaration } from "./module.ts";
import { nearName, suggestion } from "./suggestion.ts";

/** A yes-or-no row of the release table. */
export type Feature = { [Name in BehaviourName]: Behaviour<Name> extends boolean ? Name : never }[BehaviourName];

interface Member {
  readonly required?: boolean;
  /** A release without this feature does not know the member. */
  readonly needs?: Feature;
  readonly labels?: readonly string[];
}

/** The arguments and blocks that Terraform itself reads from a body. */
export interface Layout {
  readonly attributes: ReadonlyMap<string, Member>;
  readonly blocks: ReadonlyMap<string, Member>;
}

export function layout(attributes: Record<string, Member>, blocks: Record<string, Member> = {}): Layout {
  return { attributes: new Map(Object.entries(attributes)), blocks: new Map(Object.entries(blocks)) };
}

export class Content {
  readonly attributes = new Map<string, Attribute>();
  readonly blocks: Block[] = [];

  value(name: string): Expression | undefined {
    return this.attributes.get(name)?.value;
  }

  blocksOf(type: string): Block[] {
    return this.blocks.filter((block) => block.type === type);
  }
}

/** Takes what the layout names, and returns the rest of the body for a provider or a module to read. */
export function splitBody(loading: Loading, written: Body, expected: Layout): { content: Content; rest: Body } {
  const known = (member: Member | undefined): Member | undefined =>
    member?.needs && !loading.release.does(member.needs) ? undefined : member;
  const labelsOf = (name: string): readonly string[] | undefined => {
    const member = known(expected.blocks.get(name));
    return member && (member.labels ?? []);
  };
  const { tree: body, diagnostics } = resolveBlocks(written, labelsOf, true);
  loading.add(diagnostics);

  const content = new Content();
  const attributes = body.attributes.filter((attribute) => {
    const { name, nameRange } = attribute;
    if (!known(expected.attributes.get(name))) return true;
    if (content.attributes.has(name)) loading.error("Duplicate argument", `"${name}" is set twice.`, nameRange);
    else content.attributes.set(name, attribute);
    return false;
  });
  const blocks = body.blocks.filter((block) => {
    const labels = labelsOf(block.type);
    if (labels && hasLabels(loading, block, labels)) content.blocks.push(block);
    return !labels;
  });
  for (const [name, { required }] of expected.attributes) {
    if (required && !content.attributes.has(name)) reportMissing(loading, name, body.missingRange);
  }
  return { content, rest: { attributes, blocks, range: body.range, missingRange: body.missingRange } };
}

/** For a body in which anything else is a mistake. */
export function readBody(loading: Loading, body: Body, expected: Layout): Content {
  const { content, rest } = splitBody(loading, body, expected);
  for (const { name, nameRange, json } of rest.attributes) {
    const title = json ? "Extraneous JSON object property" : "Unsupported argument";
    const hint = expected.blocks.has(name) && !json ? " It is a block: leave out the equals sign." : undefined;
    loading.error(
      title,
      `There is no argument "${name}" here.${hint ?? advice(loading, name, expected.attributes)}`,
      nameRange,
      hint
        ? { code: "block-as-argument", name }
        : { code: "unsupported-argument", name, near: nearName(name, expected.attributes.keys()) },
    );
  }
  for (const { type, typeRange } of rest.blocks) {
    const hint = expected.attributes.has(type) ? " It is an argument: add an equals sign." : undefined;
    const detail = `There is no block "${type}" here.${hint ?? advice(loading, type, expected.blocks)}`;
    loading.error(
      "Unsupported block type",
      detail,
      typeRange,
      hint
        ? { code: "argument-as-block", name: type }
        : { code: "unsupported-block", name: type, near: nearName(type, expected.blocks.keys()) },
    );
  }
  return content;
}

function advice({ release }: Loading, name: string, members: ReadonlyMap<string, Member>): string {
  if (members.has(name)) return ` Other releases have it, but not ${release.product} ${release.version}.`;
  return suggestion(name, members.keys());
}

function reportMissing(loading: Loading, name: string, range: Range): void {
  loading.error("Missing required argument", `This block must set "${name}".`, range, {
    code: "missing-argument",
    name,
  });
}

function hasLabels(loading: Loading, block: Block, names: readonly string[]): boolean {
  const { type, labels } = block;
  if (labels.length === names.length) return true;
  const detail = `Write it as: ${[type, ...names.map((name) => `"${name.toUpperCase()}"`)].join(" ")} { ... }`;
  if (labels.length > names.length)
    loading.error(`Extraneous label for ${type}`, detail, block.labelRanges[names.length]);
  else loading.error(`Missing ${names[labels.length]} for ${type}`, detail, block.body.missingRange);
  return false;
}

/** For a body whose names are the user's own, such as `locals`. */
export function justAttributes(loading: Loading, body: Body): readonly Attribute[] {
  const [block] = body.blocks;
  if (block) {
    const detail = `Only arguments can stand here. For an object, write ${block.type} = { ... }.`;
    loading.error(`Unexpected "${block.type}" block`, detail, block.typeRange);
  }
  return body.attributes;
}

/** The first block of a type that may stand only once. */
export function onlyBlock(loading: Loading, content: Content, type: string, name = type): Block | undefined {
  const [first, ...others] = content.blocksOf(type);
  for (const { headerRange } of others) {
    loading.error(`Duplicate ${name} block`, `Only one ${type} block can stand here. Merge them.`, headerRange);
  }
  return first;
}

export function declarationOf(block: Block): Declaration {
  return { range: block.headerRange, blockRange: block.range };
}

/** Whatever stands in a `_` block belongs to the provider or module, even if Terraform has a use for its name. */
export function withEscaped(loading: Loading, content: Content, body: Body): Body {
  const escaped = onlyBlock(loading, content, "_", "escaping")?.body;
  if (!escaped) return body;
  return {
    ...body,
    attributes: [...body.attributes, ...escaped.attributes],
    blocks: [...body.blocks, ...escaped.blocks],
  };
}

/** Reports the blocks whose names Terraform keeps for later use. */
export function reportReserved(loading: Loading, content: Content, owner: string, types: readonly string[]): void {
  for (const { type, typeRange } of content.blocks) {
    if (!types.includes(type)) continue;
    loading.error(
      `Reserved block type name in ${owner} block`,
      `A ${owner} block cannot hold a ${type} block.`,
      typeRange,
    );
  }
}
