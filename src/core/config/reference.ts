import { error, spanning, type Diagnostic, type Range } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import type { Step, Traversal } from "../syntax/index.ts";
import { resourceAddress } from "./address.ts";
import type { ResourceMode } from "./module.ts";

/** What a traversal names. An instance key or an output's name is left in `rest`. */
export type Reference = NamedReference | ResourceReference;

interface Common {
  /** Within the module: `var.a`, `local.a`, `module.a`, `aws_x.y`, `data.aws_x.y`, `count.index`, `self`. */
  readonly address: string;
  readonly traversal: Traversal;
  readonly rest: readonly Step[];
  readonly name: string;
}

export interface NamedReference extends Common {
  readonly kind: "var" | "local" | "module" | "count" | "each" | "path" | "terraform" | "self";
}

export interface ResourceReference extends Common {
  readonly kind: "resource";
  readonly mode: ResourceMode;
  readonly type: string;
}

export interface InvalidReference {
  readonly kind: "invalid";
  readonly diagnostic: Diagnostic;
}

const parsed = new WeakMap<Traversal, Reference | InvalidReference>();

/** Says what a traversal names, not whether that is declared. */
export function parseReference(traversal: Traversal): Reference | InvalidReference {
  let reference = parsed.get(traversal);
  if (!reference) parsed.set(traversal, (reference = readReference(traversal)));
  return reference;
}

function readReference(traversal: Traversal): Reference | InvalidReference {
  const { root, steps } = traversal;
  switch (root) {
    case "self":
      return { kind: root, name: root, address: root, traversal, rest: steps };
    case "var":
    case "local":
    case "module":
    case "count":
    case "each":
    case "path":
    case "terraform":
      return namedReference(root, traversal);
    case "data":
    case "ephemeral":
      return resourceReference(root, traversal, 1);
    case "resource":
      return resourceReference("managed", traversal, 1);
    case "template":
    case "lazy":
    case "arg":
      return invalid(`Terraform keeps the name "${root}" for later use.`, traversal.range, "Reserved symbol name");
    default:
      return resourceReference("managed", traversal, 0);
  }
}

function namedReference(kind: NamedReference["kind"], traversal: Traversal): Reference | InvalidReference {
  const first = traversal.steps[0];
  if (first?.kind !== "attribute") {
    const detail = `"${kind}" is not a value by itself. Follow it with a dot and a name, as in ${kind}.name.`;
    return invalid(detail, first?.range ?? traversal.rootRange);
  }
  return { kind, name: first.name, address: `${kind}.${first.name}`, traversal, rest: traversal.steps.slice(1) };
}

/** `skip` counts the words before the resource's type. */
function resourceReference(mode: ResourceMode, traversal: Traversal, skip: 0 | 1): Reference | InvalidReference {
  const { root, steps } = traversal;
  const typeStep = steps[0];
  const nameStep = steps[skip];
  if (!nameStep) {
    const detail = skip
      ? `"${root}" must be followed by a type and a name, as in ${root}.type.name.`
      : `A bare word is read as a resource type, which needs a name after it: ${root}.name. For text, write "${root}" in quotes.`;
    return invalid(detail, traversal.range);
  }
  if (typeStep?.kind !== "attribute" || nameStep.kind !== "attribute") {
    const step = typeStep?.kind === "attribute" ? nameStep : typeStep;
    return invalid("A resource's type and name are written with dots, not brackets.", step?.range ?? traversal.range);
  }
  const type = skip ? typeStep.name : root;
  const { name } = nameStep;
  const address = resourceAddress(mode, type, name);
  return { kind: "resource", mode, type, name, address, traversal, rest: steps.slice(skip + 1) };
}

/** The part of the traversal that the reference's address covers. */
export function namedRange({ traversal: { range, rootRange, steps }, rest }: Reference): Range {
  const last = steps[steps.length - rest.length - 1];
  return !last ? rootRange : rest.length === 0 ? range : spanning(range, last.range);
}

function invalid(detail: string, range: Range, title = "Invalid reference"): InvalidReference {
  return { kind: "invalid", diagnostic: error(title, detail, range) };
}

/** OpenTofu's `tofu.workspace` is parsed as a resource. This gives the reference to `terraform.workspace` that it means. */
export function withTofuSymbol(reference: Reference, release: Release): Reference {
  if (reference.traversal.root !== "tofu" || !release.does("tofuSymbol")) return reference;
  return { ...reference, kind: "terraform", address: `terraform.${reference.name}` };
}
