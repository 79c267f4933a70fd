import { visitExpression, type Body, type Expression, type Traversal } from "../../syntax/index.ts";
import type { Loading } from "../loading.ts";
import type { Module, ModuleCall, ModuleTree, Resource, Variable } from "../module.ts";
import { providerKey } from "../provider.ts";
import { Fields, plainText } from "./fields.ts";
import { parseHilReference, referenceName, traversalsOf } from "./reference.ts";

/** What Terraform checks before it evaluates anything. `inherits` tells the provider aliases that callers hand down. */
export function validateTree(
  loading: Loading,
  tree: ModuleTree,
  inherits: (key: string) => boolean = () => false,
): void {
  const { module, children, path } = tree;
  const isAvailable = (key: string): boolean => module.providers.has(key) || inherits(key);
  for (const variable of module.variables.values()) checkDefault(loading, variable);
  for (const [source, part] of sourcesOf(module)) {
    for (const traversal of traversalsOf(part)) checkReference(loading, tree, source, traversal);
  }
  for (const resource of module.resources.values()) {
    checkResource(loading, module, resource);
    const { alias, range } = resource.provider;
    if (!alias || isAvailable(providerKey(resource.provider))) continue;
    const message = `module ${path.join(".")}: provider alias must be defined by the module: ${providerKey(resource.provider)}`;
    loading.error(message, "No provider block has this alias.", range);
  }
  for (const { name, value } of module.locals.values()) checkNoCount(loading, `local ${name}`, value);
  for (const { name, value } of module.outputs.values()) checkNoCount(loading, `output "${name}"`, value);
  for (const call of module.calls.values()) {
    checkNoCount(loading, `module "${call.name}"`, call.body);
    const child = children.get(call.name);
    if (!child) continue;
    checkArguments(loading, call, child.module);
    const passed = new Set(call.providers.map(({ inChild }) => providerKey(inChild)));
    validateTree(loading, child, (key) => passed.has(key) || isAvailable(key));
  }
}

/** By the name that Terraform's messages give them. Locals are not among them: their references fail only when read. */
function sourcesOf(module: Module): [string, Body | Expression | undefined][] {
  type Source = [string, Body | Expression | undefined];
  return [
    ...[...module.calls.values()].map(({ name, body }): Source => [`module '${name}'`, body]),
    ...[...module.providers.values()].map(({ name, body }): Source => [`provider config '${name}'`, body]),
    ...[...module.outputs.values()].map(({ name, value }): Source => [`output '${name}'`, value]),
    ...[...module.resources.values()].flatMap(({ address, count, body, provisioners }): Source[] => [
      [`resource '${address}' count`, count],
      [`resource '${address}' config`, body],
      ...provisioners.map((one, index): Source => [
        `resource '${address}' provisioner ${one.type} (#${index + 1})`,
        one.body,
      ]),
    ]),
  ];
}

function checkReference(
  loading: Loading,
  { module, children }: ModuleTree,
  source: string,
  traversal: Traversal,
): void {
  const reference = parseHilReference(traversal);
  const whole = referenceName(traversal);
  const report = (message: string): void => loading.error(`${source}: ${message}`, "", traversal.range);
  if (reference.kind === "var" && !module.variables.has(reference.name)) {
    report(`unknown variable referenced: '${reference.name}'; define it with a 'variable' block`);
  } else if (reference.kind === "count" && reference.name !== "index") report(`invalid count variable: ${whole}`);
  else if (reference.kind === "path" && !["cwd", "module", "root"].includes(reference.name))
    report(`invalid path variable: ${whole}`);
  else if (reference.kind === "self" && !source.includes("provision")) report(`cannot contain self-reference ${whole}`);
  else if (reference.kind === "resource" && !module.resources.has(reference.address)) {
    report(`unknown resource '${reference.address}' referenced in variable ${whole}`);
  } else if (reference.kind === "module" && !module.calls.has(reference.name)) {
    report(`unknown module referenced: ${reference.name}`);
    report(`reference to undefined module "${reference.name}"`);
  } else if (
    reference.kind === "module" &&
    children.get(reference.name)?.module.outputs.has(reference.output) === false
  ) {
    report(`"${reference.output}" is not a valid output for module "${reference.name}"`);
  }
}

function checkDefault(loading: Loading, { name, default: fallback }: Variable): void {
  let interpolated: Expression | undefined;
  if (fallback)
    visitExpression(
      fallback,
      (part) => (interpolated ??= part.kind === "wrap" || part.kind === "template" ? part : undefined),
    );
  if (interpolated) loading.error(`variable "${name}": default may not contain interpolations`, "", interpolated.range);
}

function checkNoCount(loading: Loading, owner: string, part: Body | Expression): void {
  const found = traversalsOf(part).find((traversal) => parseHilReference(traversal).kind === "count");
  if (found) loading.error(`${owner}: count variables are only valid within resources`, "", found.range);
}

function checkResource(loading: Loading, module: Module, { address, count, dependsOn }: Resource): void {
  for (const traversal of traversalsOf(count)) {
    const { kind } = parseHilReference(traversal);
    if (kind !== "count" && kind !== "word") continue;
    const what = kind === "count" ? "count variable" : "variable";
    loading.error(
      `${address}: resource count can't reference ${what}: ${referenceName(traversal)}`,
      "",
      traversal.range,
    );
  }
  if (count && !couldBeInteger(count)) loading.error(`${address}: resource count must be an integer`, "", count.range);
  for (const traversal of dependsOn) {
    const name = referenceName(traversal);
    const report = (message: string): void => loading.error(`${address}: ${message}`, "", traversal.range);
    if (name.includes("${")) report(`depends on value cannot contain interpolations: ${name}`);
    else if (!name.startsWith("module.")) {
      if (!module.resources.has(name)) report(`resource depends on non-existent resource '${name}'`);
    } else if (!module.calls.has(name.slice("module.".length))) {
      report(`resource depends on non-existent module '${name.slice("module.".length)}'`);
    }
  }
}

/** Terraform tries the text with a digit in place of whatever is not a literal. */
function couldBeInteger(count: Expression): boolean {
  const parts = count.kind === "template" ? count.parts : [count.kind === "wrap" ? count.inner : count];
  const sample = parts.map((part) => (["string", "number", "bool"].includes(part.kind) ? plainText(part) : "5"));
  return /^[+-]?(?:\d+|0x[\da-f]+)$/i.test(sample.join(""));
}

function checkArguments(loading: Loading, { name, body, range }: ModuleCall, child: Module): void {
  const given = new Map(new Fields(body).entries.map((entry) => [entry.name, entry.range]));
  for (const [argument, place] of given) {
    if (!child.variables.has(argument))
      loading.error(`module "${name}": "${argument}" is not a valid argument`, "", place);
  }
  for (const variable of child.variables.values()) {
    if (variable.default || given.has(variable.name)) continue;
    loading.error(`module "${name}": missing required argument "${variable.name}"`, "", range);
  }
}
