import { error, type Problem, type Range } from "../../../base/index.ts";
import {
  namedRange,
  parseReference,
  suggestion,
  withTofuSymbol,
  type NamedReference,
  type Reference,
} from "../../../config/index.ts";
import type { Resolved } from "../../../evaluate/index.ts";
import { WORKING_DIRECTORY } from "../../../functions/index.ts";
import { keyOf, type Traversal } from "../../../syntax/index.ts";
import { boolValue, stringValue, unknownValue, withMarks } from "../../../values/index.ts";
import type { EvalContext } from "./eval-context.ts";
import { moduleValue } from "./module-value.ts";

/** Finds the value that a traversal starts from. */
export function resolveReference(traversal: Traversal, evalContext: EvalContext): Resolved {
  const parsed = parseReference(traversal);
  if (parsed.kind === "invalid") return { value: unknownValue(), rest: [], diagnostics: [parsed.diagnostic] };
  const reference = withTofuSymbol(parsed, evalContext.host.release);
  const { module, around } = evalContext;
  const { rest, address } = reference;
  switch (reference.kind) {
    case "var":
    case "local": {
      const value = module.values.get(address);
      return value ? { value, rest, address: module.prefix + address } : undeclared(reference, evalContext);
    }
    case "resource":
      return { value: module.values.get(address) ?? unknownValue(), rest, address: module.prefix + address };
    case "module":
      return resolveModule(reference, evalContext);
    case "self":
      return { value: around.self?.value ?? unknownValue(), rest };
    case "count":
      if (reference.name !== "index")
        return refuse('Invalid "count" attribute', "count has only one attribute: count.index.", namedRange(reference));
      if (around.repetition?.index) return { value: around.repetition.index, rest };
      return refuse(
        'Reference to "count" in non-counted context',
        "count.index exists only inside a resource, data or module block that sets count.",
        namedRange(reference),
        { code: "no-repetition", name: address },
      );
    case "each":
      return resolveEach(reference, evalContext);
    case "path":
    case "terraform":
      return resolveSetting(reference, evalContext);
  }
}

function refuse(title: string, detail: string, range: Range, problem?: Problem): Resolved {
  return { value: unknownValue(), rest: [], diagnostics: [error(title, detail, range, problem)] };
}

function undeclared(reference: Reference, { module }: EvalContext): Resolved {
  const { kind, name } = reference;
  const { variables, locals } = module.node.module;
  const [noun, declared] = kind === "var" ? ["input variable", variables] : ["local value", locals];
  // The console may ask for what a failed walk never reached.
  if (declared.has(name)) return { value: unknownValue(), rest: [] };
  return refuse(
    `Reference to undeclared ${noun}`,
    `This module declares no ${noun} named "${name}".${suggestion(name, declared.keys())}`,
    namedRange(reference),
    { code: "undeclared", name: reference.address },
  );
}

function resolveEach(reference: NamedReference, { around }: EvalContext): Resolved {
  const { name, rest } = reference;
  const range = namedRange(reference);
  if (name !== "key" && name !== "value")
    return refuse('Invalid "each" attribute', "each has two attributes: each.key and each.value.", range);
  const value = name === "key" ? around.repetition?.eachKey : around.repetition?.eachValue;
  if (value) return { value, rest };
  const title =
    name === "key" ? 'Reference to "each" in context without for_each' : "each.value cannot be used in this context";
  return refuse(
    title,
    `each.${name} exists only inside a resource, data or module block that sets for_each. In a dynamic block, use the block's own name in place of "each".`,
    range,
    { code: "no-repetition", name: `each.${name}` },
  );
}

function resolveSetting(reference: NamedReference, evalContext: EvalContext): Resolved {
  const { kind, name, address, rest } = reference;
  const { range } = reference.traversal;
  const origin = { source: "configuration", range, instance: evalContext.instance } as const;
  const text = (value: string): Resolved => ({ value: stringValue(value, origin), rest });
  if (address === "path.module") return text(evalContext.module.node.module.folder);
  if (address === "path.root") return text(".");
  if (address === "path.cwd") {
    evalContext.work.assume({
      id: "working directory",
      text: `The working directory is taken to be ${WORKING_DIRECTORY}.`,
      range,
    });
    return text(WORKING_DIRECTORY);
  }
  if (address === "terraform.workspace") return text(evalContext.walk.project.input.options.workspace ?? "default");
  if (address === "terraform.applying" && evalContext.host.release.does("ephemeralSyntax")) {
    const applying = withMarks(boolValue(evalContext.work.site.phase === "apply"), ["ephemeral"]);
    return { value: applying, rest };
  }
  const known = kind === "path" ? "path.module, path.root and path.cwd" : "terraform.workspace";
  return refuse(
    `Invalid "${reference.traversal.root}" attribute`,
    `${kind} has no attribute "${name}". Use ${known}.`,
    namedRange(reference),
  );
}

/** One output is read by itself: the module's other outputs may be waiting for the reader. */
function resolveModule({ address, rest }: NamedReference, evalContext: EvalContext): Resolved {
  const { module, walk } = evalContext;
  const keyed = rest[0]?.kind === "index";
  const step = rest[keyed ? 1 : 0];
  const readsOutputs = !walk.validating || !walk.project.release.does("moduleOutputsInValidation");
  const child = readsOutputs ? module.children?.get(address)?.get(keyed ? keyOf(rest[0]!) : undefined) : undefined;
  const value = step?.kind === "attribute" ? child?.outputs.get(step.name) : undefined;
  if (child && value && step?.kind === "attribute") {
    return { value, rest: rest.slice(keyed ? 2 : 1), address: `${child.prefix}output.${step.name}` };
  }
  return { value: moduleValue(walk, module, address), rest, address: module.prefix + address };
}
