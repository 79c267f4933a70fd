import { formatPath } from "../../base/index.ts";
import type { Drawn } from "../draw/storyboard.ts";
import { lastName } from "../draw/words.ts";
import type { Argument } from "../read/flow.ts";
import type { UntoldStory } from "../step.ts";

export function untold(
  kind: string,
  { address, path, range }: Argument,
  title: string,
  draw: () => Drawn,
): UntoldStory {
  const heading = { kind, address, attribute: formatPath(path), title, range };
  return { tell: () => ({ ...heading, ...draw() }), ...heading };
}

/** What a caption calls an argument: `dns_servers`, or `local.zones` where no resource is involved. */
export function nameOf({ address, path }: Argument): string {
  return lastName(path) ?? address;
}
