import { Failure } from "../../evaluate/hil/index.ts";
import { deepMarks, withMarks } from "../../values/index.ts";
import { attributesOf, type Attributes } from "./attributes.ts";
import { diffInstance } from "./changes.ts";
import type { Instance } from "./instance.ts";
import type { Stored } from "./store.ts";

export interface DataResult {
  readonly attributes: Attributes;
  /** Only the cloud could give the rest, so `attributes` has just what the configuration sets. */
  readonly standsIn: boolean;
}

/** What the provider computes by itself, else what the state holds, since the refresh is taken to find no drift. */
export function readData(instance: Instance, stored: Stored | undefined): DataResult {
  const { model, address, call, node } = instance;
  const read = model.flat.read(call);
  const refusal = read?.problems.find(({ severity }) => severity === "error");
  if (refusal) throw new Failure(`${node.resource.address}: ${refusal.title}`, refusal.detail, node.resource.range);
  if (read) {
    const marks = deepMarks(call.config);
    const attributes = attributesOf(model.flat.flatten(read.state), { source: "provider", instance: address });
    return {
      attributes: new Map([...attributes].map(([key, value]) => [key, withMarks(value, marks)])),
      standsIn: false,
    };
  }
  if (stored) return { attributes: stored.attributes, standsIn: false };
  const written = [...diffInstance(instance, undefined).planned].filter(([, { kind }]) => kind !== "unknown");
  return { attributes: new Map(written), standsIn: true };
}
