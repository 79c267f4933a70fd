import { asCode, type Expression, type Step } from "../syntax/index.ts";
import type { InstanceKey, Target } from "./address.ts";

type KeyOf = (key: Expression) => InstanceKey | undefined;

interface Segment {
  readonly name: string;
  key?: InstanceKey;
}

function literalKey(key: Expression): InstanceKey | undefined {
  if (key.kind === "string") return key.value;
  return key.kind === "number" && Number.isInteger(Number(key.text)) ? Number(key.text) : undefined;
}

/** Reads `module.a["x"].aws_x.y[0]`. `keyOf` evaluates the keys that are not literals. Undefined if it is no address. */
export function parseTarget(expression: Expression, keyOf?: KeyOf): Target | undefined {
  const segments: Segment[] = [];
  if (!addSegments(asCode(expression), segments, (key) => literalKey(key) ?? keyOf?.(key))) return undefined;
  const { range } = expression;
  const modules: Segment[] = [];
  let at = 0;
  for (; segments[at]?.name === "module" && segments[at + 1]; at += 2) modules.push(segments[at + 1]!);
  if (at === segments.length) return { modules, range };

  const first = segments[at]!.name;
  const mode = first === "data" || first === "ephemeral" ? first : "managed";
  const [type, name, extra] = segments.slice(mode !== "managed" || first === "resource" ? at + 1 : at);
  if (!type || !name || extra || type.key !== undefined) return undefined;
  return { modules, resource: { mode, type: type.name, ...name }, range };
}

function addSegments(expression: Expression, segments: Segment[], keyOf: KeyOf): boolean {
  const addKey = (key: Expression): boolean => {
    const last = segments.at(-1)!;
    if (last.key !== undefined) return false;
    last.key = keyOf(key);
    return last.key !== undefined;
  };
  const addStep = (step: Step): boolean =>
    step.kind === "index" ? addKey(step.key) : segments.push({ name: step.name }) > 0;
  if (expression.kind === "index") return addSegments(expression.collection, segments, keyOf) && addKey(expression.key);
  if (expression.kind === "relative")
    return addSegments(expression.source, segments, keyOf) && expression.steps.every(addStep);
  if (expression.kind !== "traversal") return false;
  segments.push({ name: expression.root });
  return expression.steps.every(addStep);
}

export function withoutKeys({ modules, resource, range }: Target): Target {
  return {
    modules: modules.map(({ name }) => ({ name })),
    resource: resource && { ...resource, key: undefined },
    range,
  };
}
