import type { Path } from "../../../base/index.ts";
import { placeOf, restsOn } from "../../../evaluate/index.ts";
import type { Call, Problem, Surroundings } from "../../../providers/index.ts";
import { EMPTY_STATE, formatAddress } from "../../../state/index.ts";
import { assumedMarks, deepMarks, joinMarks, partAt, unmarkedDeep, type Value } from "../../../values/index.ts";
import type { ResourceInstance } from "./instance.ts";

// How a walk asks a provider about one instance, and takes its complaints.

/** False if the provider's checks refuse the configuration. */
export function validates(resourceInstance: ResourceInstance, config: Value): boolean {
  const { provider, node } = resourceInstance;
  return accepts(resourceInstance, provider.validate(node.resource.mode, callFor(resourceInstance, config)), config);
}

export function callFor({ walk, node, address, evalContext }: ResourceInstance, config: Value): Call & Surroundings {
  const { type, mode } = node.resource;
  const saved = mode === "data" ? walk.project.priorState.at(address)?.attributes : undefined;
  return { type, address, config: unmarkedDeep(config), work: evalContext.work, host: walk.host, saved };
}

/** False if the provider refuses the configuration for a reason that does not rest on a stand-in. */
export function accepts(resourceInstance: ResourceInstance, problems: readonly Problem[], config: Value): boolean {
  if (problems.length === 0) return true;
  const { body } = resourceInstance.node.resource;
  const diagnostics = problems.flatMap(({ path = [], placeless, refused, ...problem }) => {
    const marks = marksAlong(config, refused?.path ?? path);
    if (refused && (assumedMarks(marks) || quotesSimulatedState(resourceInstance, refused.text))) return [];
    return {
      ...problem,
      title:
        refused && marks?.some((mark) => mark === "sensitive" || mark === "ephemeral")
          ? refused.concealedTitle
          : problem.title,
      range: placeless ? undefined : placeOf(body, path),
      address: resourceInstance.address,
      restsOn: restsOn({ marks }),
    };
  });
  return resourceInstance.walk.report(diagnostics);
}

/**
 * A simulated apply invents ids of only a rough form, so a validator's refusal of one says nothing. A mistake that is
 * written out is still found, since the validate walk does not look at the state.
 */
function quotesSimulatedState({ walk, address }: ResourceInstance, text: string): boolean {
  const { lineage, writtenBy, objects } = walk.project.priorState.state;
  if (walk.validating || lineage !== EMPTY_STATE.lineage || !writtenBy) return false;
  const quotes = (saved: unknown): boolean =>
    typeof saved === "string"
      ? saved === text || (saved.length >= 8 && text.includes(saved))
      : typeof saved === "object" && saved !== null && Object.values(saved).some(quotes);
  return objects.some(({ instance, attributes }) => formatAddress(instance) !== address && quotes(attributes));
}

function marksAlong(value: Value, [step, ...rest]: Path): Value["marks"] {
  const part = step === undefined ? undefined : partAt(value, step);
  return part ? joinMarks(value.marks, marksAlong(part, rest)) : deepMarks(value);
}
