import { append, type Path, type Range, type Site } from "../../base/index.ts";
import { parseReference, treesIn, type Configuration, type ModuleTree } from "../../config/index.ts";
import { traversalsIn, type Body, type Expression } from "../../syntax/index.ts";
import { placeOf } from "./address.ts";
import { bare, within } from "./source.ts";

/** An argument of a resource, or else whatever was being evaluated. */
export interface Argument {
  readonly address: string;
  readonly path: Path;
  readonly range?: Range;
}

interface Reader {
  /** Without instance keys, as all addresses here. */
  readonly address: string;
  readonly path: Path;
  readonly expression: Expression;
  /** Where it reads, and the attribute that it takes from what it reads. */
  readonly at: Range;
  readonly field?: string;
}

/** Who reads each variable, local and module output. It comes from the source, so it also covers what never ran. */
export class Flow {
  private readonly readers = new Map<string, Reader[]>();
  private readonly expressions = new Map<string, Expression>();

  constructor(configuration: Configuration | undefined) {
    if (configuration) for (const tree of treesIn(configuration.root)) this.addModule(tree);
  }

  /** The nearest resource argument that the value at `range` of this site goes into. */
  receiver(site: Site, range: Range | undefined): Argument | undefined {
    const { prefix, modules, local } = placeOf(site.address);
    const start = prefixOf(modules) + local;
    const queue = [{ address: start, field: fieldHolding(this.expressions.get(start), range) }];
    const seen = new Set([start]);
    for (const { address, field } of queue) {
      for (const reader of this.readers.get(address) ?? []) {
        if (field !== undefined && reader.field !== undefined && reader.field !== field) continue;
        if (placeOf(reader.address).resource) {
          const keyed = reader.address.startsWith(prefixOf(modules));
          const full = keyed ? prefix + reader.address.slice(prefixOf(modules).length) : reader.address;
          return { address: full, path: reader.path, range: reader.expression.range };
        }
        if (seen.has(reader.address)) continue;
        seen.add(reader.address);
        queue.push({ address: reader.address, field: fieldHolding(reader.expression, reader.at) });
      }
    }
    return undefined;
  }

  private addModule({ path, module }: ModuleTree): void {
    const prefix = prefixOf(path);
    const add = (local: string, expression: Expression | undefined, argument: Path = []): void => {
      if (expression) this.addReader(prefix, prefix + local, argument, expression);
    };
    for (const { address, count, forEach, body } of module.resources.values()) {
      visitArguments(body, [], (argument, expression) => add(address, expression, argument));
      add(address, count, ["count"]);
      add(address, forEach, ["for_each"]);
    }
    for (const { name, value } of module.locals.values()) add(`local.${name}`, value);
    for (const { name, value } of module.outputs.values()) add(`output.${name}`, value);
    for (const call of module.calls.values()) {
      for (const { name, value } of call.body.attributes) add(`module.${call.name}.var.${name}`, value);
    }
  }

  private addReader(prefix: string, address: string, path: Path, expression: Expression): void {
    this.expressions.set(address, expression);
    for (const traversal of traversalsIn(expression)) {
      const reference = parseReference(traversal);
      if (reference.kind !== "var" && reference.kind !== "local" && reference.kind !== "module") continue;
      const names = reference.rest.flatMap((step) => (step.kind === "attribute" ? step.name : []));
      const read = reference.kind === "module" ? `${reference.address}.output.${names.shift()}` : reference.address;
      append(this.readers, prefix + read, { address, path, expression, at: traversal.range, field: names[0] });
    }
  }
}

function prefixOf(modules: readonly string[]): string {
  return modules.map((name) => `module.${name}.`).join("");
}

/** In `{ a = …, b = … }`, the name whose value holds the range: a reader of another name does not get it. */
function fieldHolding(expression: Expression | undefined, range: Range | undefined): string | undefined {
  const object = expression && bare(expression);
  const key = object?.kind === "object" ? object.items.find(({ value }) => within(range, value.range))?.key : undefined;
  return key?.kind === "string" ? key.value : undefined;
}

/** The argument of a body whose expression holds the range. */
export function argumentAround(address: string, body: Body, range: Range | undefined): Argument | undefined {
  let found: Argument | undefined;
  visitArguments(body, [], (path, expression) => {
    if (within(range, expression.range)) found = { address, path, range: expression.range };
  });
  return found;
}

/** A dynamic block's `for_each` and `content` count as the block type that it makes. */
function visitArguments(body: Body, path: Path, visit: (path: Path, expression: Expression) => void): void {
  for (const { name, value } of body.attributes) visit([...path, name], value);
  for (const { type, labels, body: inner } of body.blocks) {
    if (type !== "dynamic") {
      visitArguments(inner, [...path, type], visit);
      continue;
    }
    const made = [...path, ...labels];
    for (const { name, value } of inner.attributes) if (name === "for_each") visit(made, value);
    for (const content of inner.blocks) visitArguments(content.body, made, visit);
  }
}
