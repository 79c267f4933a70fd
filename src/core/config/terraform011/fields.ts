import { groupBy, type Range } from "../../base/index.ts";
import { asExpression, writtenText } from "../../syntax/hcl1/index.ts";
import { asCode, visitExpression, type Body, type Expression, type Traversal } from "../../syntax/index.ts";
import type { Loading } from "../loading.ts";
import { parseHilReference } from "./reference.ts";

interface Field {
  readonly name: string;
  readonly value: Expression;
  /** Of the name. */
  readonly range: Range;
}

/** The items of a block or an object by name, however they are written. */
export class Fields {
  readonly entries: readonly Field[];
  private readonly byName: ReadonlyMap<string, readonly Field[]>;

  constructor(source: Body | Expression | undefined) {
    const expression = source && asExpression(source);
    const first = expression?.kind === "tuple" ? expression.items[0] : expression;
    const items = first?.kind === "object" ? first.items : [];
    this.entries = items.map(({ key, value }) => ({ name: writtenText(key) ?? "", value, range: key.range }));
    this.byName = groupBy(this.entries, ({ name }) => name);
  }

  all(name: string): Expression[] {
    return this.byName.get(name)?.map(({ value }) => value) ?? [];
  }

  get(name: string): Expression | undefined {
    return this.byName.get(name)?.[0]!.value;
  }

  text(name: string): string | undefined {
    const value = this.get(name);
    return value && plainText(value);
  }

  flag(name: string): boolean {
    return ["true", "1"].includes(this.text(name) ?? "");
  }

  list(name: string): readonly Expression[] {
    const value = this.get(name);
    return value?.kind === "tuple" ? value.items : value ? [value] : [];
  }
}

export function plainText(value: Expression): string | undefined {
  return value.kind === "bool" ? String(value.value) : value.kind === "number" ? value.text : writtenText(value);
}

export function without(body: Body, names: readonly string[]): Body {
  return {
    ...body,
    attributes: body.attributes.filter(({ name }) => !names.includes(name)),
    blocks: body.blocks.filter(({ type }) => !names.includes(type)),
  };
}

/** A quoted address, as in `depends_on`. Text that is none becomes a name that nothing has. */
export function quotedTraversal(value: Expression): Traversal {
  const text = plainText(value) ?? "";
  const code = asCode({ ...value, jsonText: text });
  return code.kind === "traversal" && !text.includes("[")
    ? code
    : { kind: "traversal", root: text, rootRange: value.range, steps: [], range: value.range };
}

/** Terraform stops at the first of these, and names the file in its title. */
export function refuseFile(loading: Loading, message: string, detail: string, range: Range): void {
  loading.error(`Error loading ${range.file}: ${message}`, detail, range);
}

/** `context` leads Terraform's message for a mistake inside a string. */
export function checkInterpolations(loading: Loading, context: string, source: Body | Expression): void {
  visitExpression(asExpression(source), (part) => {
    const [mistake] = part.kind === "invalid" ? part.diagnostics : [];
    if (mistake) refuseFile(loading, `${context}: ${mistake.title}`, mistake.detail, mistake.range!);
    const reference = part.kind === "traversal" ? parseHilReference(part) : undefined;
    if (reference?.kind === "invalid") refuseFile(loading, `${context}: ${reference.message}`, "", part.range);
  });
}

export function checkKeys(loading: Loading, owner: string, fields: Fields, known: readonly string[]): void {
  const wrong = fields.entries.filter(({ name }) => !known.includes(name));
  if (!wrong[0]) return;
  const message = errorList(wrong.map(({ name }) => `${owner}: invalid key: ${name}`));
  refuseFile(loading, message, `In this release, only these can stand here: ${known.join(", ")}.`, wrong[0].range);
}

/** How Terraform 0.11 joins errors into one. */
export function errorList(messages: readonly string[]): string {
  return `${messages.length} error${messages.length === 1 ? "" : "s"} occurred:${messages.map((message) => `\n\t* ${message}`).join("")}`;
}
