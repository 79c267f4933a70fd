import { asExpression } from "../../syntax/hcl1/index.ts";
import { traversalsIn, type Body, type Expression, type Traversal } from "../../syntax/index.ts";

export type HilReference =
  | { readonly kind: "var" | "local" | "count" | "path" | "terraform" | "self" | "word"; readonly name: string }
  | { readonly kind: "module"; readonly name: string; readonly output: string }
  | ResourceField
  | { readonly kind: "invalid"; readonly message: string };

export interface ResourceField {
  readonly kind: "resource";
  /** `aws_x.y` or `data.aws_x.y`. */
  readonly address: string;
  readonly index?: number | "*";
  /** A flat key, such as `tags.Name` or `ingress.#`. */
  readonly field: string;
}

/** As it is written: `aws_x.y.*.id`. */
export function referenceName({ root, steps }: Traversal): string {
  return steps.reduce((name, step) => (step.kind === "attribute" ? `${name}.${step.name}` : name), root);
}

export function parseHilReference({ root, steps }: Traversal): HilReference {
  const parts = steps.map((step) => (step.kind === "attribute" ? step.name : ""));
  const name = parts.join(".");
  const whole = `${root}.${name}`;
  const invalid = (message: string): HilReference => ({ kind: "invalid", message });
  if (parts.length === 0) return { kind: "word", name: root };
  if (root === "count" || root === "path" || root === "terraform" || root === "self") return { kind: root, name };
  if ((root === "var" || root === "local") && parts.length === 1) return { kind: root, name };
  if (root === "local") return invalid(`Can't use dot (.) attribute access in ${whole}; use square bracket indexing`);
  if (root === "var")
    return invalid(`Invalid dot index found: '${whole}'. Use square brackets, as in var.name["key"].`);
  if (root === "module") {
    if (parts.length < 2) return invalid(`${whole}: module variables must be three parts: module.name.attr`);
    return { kind: root, name: parts[0]!, output: parts.slice(1).join(".") };
  }
  const [first, ...rest] = parts.slice(root === "data" ? 2 : 1);
  if (first === undefined) {
    const form =
      root === "data" ? "data variables must be four parts: data." : "resource variables must be three parts: ";
    return invalid(`${whole}: ${form}TYPE.NAME.ATTR`);
  }
  const address = [root, ...parts.slice(0, root === "data" ? 2 : 1)].join(".");
  if (rest.length === 0 || !/^(?:\*|\d+)$/.test(first))
    return { kind: "resource", address, field: [first, ...rest].join(".") };
  return { kind: "resource", address, index: first === "*" ? first : Number(first), field: rest.join(".") };
}

/** Everything that these expressions and bodies read. */
export function traversalsOf(...parts: readonly (Body | Expression | undefined)[]): Traversal[] {
  return parts.flatMap((part) => (part ? traversalsIn(asExpression(part)) : []));
}
