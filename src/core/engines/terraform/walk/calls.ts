import { inferSchema } from "../../../evaluate/index.ts";
import { formatKey } from "../../../state/index.ts";
import { objectValue, unknownValue, withMarks, type Value } from "../../../values/index.ts";
import type { CallNode, CloseNode } from "../graph/node.ts";
import { checkDependsOn } from "./depends-on.ts";
import { EvalContext } from "./eval-context.ts";
import { ModuleInstance, type Repetition } from "./module-instance.ts";
import { joinInstances } from "./module-value.ts";
import { expand, validateRepetition } from "./repetition.ts";
import type { Walk } from "./walk.ts";

/** Makes a call's module instances. Their contents are visited later, node by node. */
export function visitCall(walk: Walk, node: CallNode, parent: ModuleInstance): void {
  const { call, child, address } = node;
  const evalContext = new EvalContext(walk, parent, parent.prefix + address);
  if (walk.validating) checkDependsOn(call.dependsOn, evalContext);
  const repetitions = walk.validating ? [validateRepetition(call, evalContext)] : expand(call, evalContext);
  if (!repetitions) return;
  (parent.expansions ??= new Map()).set(address, repetitions);
  if (!child) return void parent.values.set(address, standInFor(node, repetitions, evalContext));
  const instances = repetitions.map((repetition) => new ModuleInstance(child, parent, repetition));
  for (const instance of instances) walk.add(instance);
  (parent.children ??= new Map()).set(
    address,
    new Map(instances.map((instance) => [instance.repetition.key, instance])),
  );
}

/** The arguments of a module that is not supplied go nowhere, but their own mistakes are still Terraform's errors. */
export function visitClose(walk: Walk, { opened, address }: CloseNode, parent: ModuleInstance): void {
  if (opened.child) return;
  const { body } = opened.call;
  const schema = inferSchema([body]);
  for (const repetition of parent.expansions?.get(address) ?? []) {
    new EvalContext(walk, parent, parent.prefix + address + formatKey(repetition.key), { repetition }).evaluateBody(
      body,
      schema,
    );
  }
}

/** Of a module that is not supplied, all that is known is how its outputs are used. */
function standInFor(node: CallNode, repetitions: readonly Repetition[], { walk, instance }: EvalContext): Value {
  if (walk.validating) return unknownValue(undefined, { reason: "validation", address: instance });
  const { call } = node;
  const text = `${instance} comes from ${call.source ? `"${withoutCredentials(call.source)}"` : "a computed source"}, whose files are not supplied. Its resources are missing from the plan, and its outputs are stand-ins.`;
  walk.work.assume({ id: instance, text, range: call.sourceRange });
  const used = walk.project.usage.ofInstance(node).attributes;
  const outputsOf = (address: string): Value => {
    const outputs = Array.from(used, ([name, shape]): [string, Value] => {
      const id = `${address}.${name}`;
      return [
        name,
        walk.standIns.value({ id, text: `${id} is a stand-in.`, range: call.range, name, owner: call.name, shape }),
      ];
    });
    // If the module is passed on whole, an output may be read that has no stand-in. The error about that is then an assumption.
    return walk.project.usage.ofInstance(node).escapes
      ? withMarks(objectValue(outputs), [`assumed:${instance}`])
      : objectValue(outputs);
  };
  return joinInstances(
    call,
    repetitions,
    repetitions.map(({ key }) => outputsOf(instance + formatKey(key))),
  );
}

/** A source address may hold a user and password before its host, and keys or tokens in its query. */
function withoutCredentials(source: string): string {
  return source
    .replace(/:\/\/[^/]*@/, "://")
    .replace(/\?.*/s, (query) => /[?&](ref=[^&]*)/.exec(query)?.[1]?.replace(/^/, "?") ?? "");
}
