import type { LinkStep } from "../../core/light.ts";
import type { Told } from "../../views/stories.ts";

/** How a link names a step of a story. It holds no value from the line. */
export function linkStep({ kind, address, attribute, chosen }: Told, step: string | undefined): LinkStep {
  const line = chosen && { plan: chosen.printout, address: chosen.line.address!, index: chosen.index };
  return { kind, address, attribute, step, line };
}
