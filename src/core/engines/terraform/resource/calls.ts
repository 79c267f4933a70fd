import type { Path } from "../../../base/index.ts";
import { placeOf, restsOn } from "../../../evaluate/index.ts";
import type { Call, Problem } from "../../../providers/index.ts";
import { deepMarks, joinMarks, partAt, unmarkedDeep, type Value } from "../../../values/index.ts";
import type { ResourceInstance } from "./instance.ts";

// How a walk asks a provider about one instance, and takes its complaints.

/** False if the provider's checks refuse the configuration. */
export function validates(resourceInstance: ResourceInstance, config: Value): boolean {
  const { provider, node } = resourceInstance;
  return accepts(resourceInstance, provider.validate(node.resource.mode, callFor(resourceInstance, config)), config);
}

export function callFor({ node, address, evalContext }: ResourceInstance, config: Value): Call {
  return { type: node.resource.type, address, config: unmarkedDeep(config), work: evalContext.work };
}

/** False if the provider refuses the configuration for a reason that does not rest on a stand-in. */
export function accepts(resourceInstance: ResourceInstance, problems: readonly Problem[], config: Value): boolean {
  if (problems.length === 0) return true;
  const { body } = resourceInstance.node.resource;
  return resourceInstance.walk.report(
    problems.map(({ path = [], placeless, ...problem }) => ({
      ...problem,
      range: placeless ? undefined : placeOf(body, path),
      address: resourceInstance.address,
      restsOn: restsOn({ marks: marksAlong(config, path) }),
    })),
  );
}

function marksAlong(value: Value, [step, ...rest]: Path): Value["marks"] {
  const part = step === undefined ? undefined : partAt(value, step);
  return part ? joinMarks(value.marks, marksAlong(part, rest)) : deepMarks(value);
}
