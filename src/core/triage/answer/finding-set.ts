import type { Finding } from "../../explain/index.ts";
import { localAddress, topAttribute } from "../simulation.ts";

/** Kinds of which a resource has one, whichever of its attributes shows it. */
const WHOLE_RESOURCE = new Set(["unknown-count", "index-shift", "deferred-read"]);

/** In a key, stands for every address or every attribute. */
const ANY = "*";

/** A finding's address and attribute. An empty one agrees with any other. */
function placeOf({ kind, basis, address, attribute }: Finding): [address: string, attribute: string] {
  // An error does not always name its resource, and may then name the local or module argument that leads to it.
  const isIndirect = basis === "reported" && address === "";
  return [localAddress(address), isIndirect || WHOLE_RESOURCE.has(kind) ? "" : topAttribute(attribute)];
}

/** Findings, told apart as loosely as a report's output names them: by kind, resource and top-level attribute. */
export class FindingSet {
  private readonly keys = new Set<string>();

  constructor(findings: readonly Finding[]) {
    for (const finding of findings) this.add(finding);
  }

  add(finding: Finding): void {
    for (const key of keysOf(finding, (part) => [part, ANY])) this.keys.add(key);
  }

  has(finding: Finding): boolean {
    return keysOf(finding, (part) => (part === "" ? [ANY] : [part, ""])).some((key) => this.keys.has(key));
  }
}

function keysOf(finding: Finding, forms: (part: string) => string[]): string[] {
  const [address, attribute] = placeOf(finding);
  return forms(address).flatMap((resource) => forms(attribute).map((name) => `${finding.kind} ${resource} ${name}`));
}
