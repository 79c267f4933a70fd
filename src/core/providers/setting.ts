import type { Work } from "../base/index.ts";
import type { Filled } from "../schema/index.ts";
import { nullValue, stringValue, unknownValue, withOrigin, type Type, type Value } from "../values/index.ts";
import { get, isZero } from "./access.ts";
import type { Resource, Setup } from "./model.ts";

/** An argument of the provider block, or what stands for it when it is not written. */
export function setting({ config, model }: Setup, name: string): Value {
  const written = get(config, name);
  const fallback = model.fallbacks?.[name];
  return fallback !== undefined && (isZero(written) || written.kind === "unknown") ? stringValue(fallback) : written;
}

export function fromProvider(value: Value, instance: string): Value {
  return value.kind === "unknown" ? value : withOrigin(value, { source: "provider", instance });
}

export interface Filling {
  readonly resource: Resource;
  readonly config: Value;
  readonly address: string;
  readonly work: Work;
}

/** What probes saw the provider's code put in a create plan for an unset argument; undefined if it has nothing to put. */
export function filledValue(filled: Filled, name: string, type: Type, call: Filling): Value | undefined {
  const { setup, schema } = call.resource;
  if (filled.kind === "null") return nullValue(type);
  if (filled.kind === "constant") return fromProvider(filled.value, call.address);
  if (filled.kind === "copy" || filled.kind === "provider") {
    const source = filled.kind === "copy" ? get(call.config, filled.argument) : setting(setup, filled.argument);
    return source.kind === "null" ? undefined : fromProvider(source, call.address);
  }
  if (filled.kind === "varies") {
    if (call.resource.entries.some((entry) => entry.computes?.includes(name))) return undefined;
    const text = `${setup.name} works out ${name} of ${schema.type} during the plan, in a way that is not modelled, so it is shown as unknown.`;
    call.work.assume({ id: `varies:${schema.type}.${name}`, text });
  }
  return unknownValue(type);
}
