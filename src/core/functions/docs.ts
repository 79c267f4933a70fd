import { Release } from "../releases/index.ts";
import { formatType } from "../values/index.ts";
import type { Builtin } from "./builtin.ts";
import { definitionOf } from "./catalogue.ts";
import { ALL_LIBRARIES, loadLibraries } from "./libraries.ts";
import { SUMMARIES } from "./summaries.ts";

export interface FunctionDoc {
  /** Such as `join(separator string, lists ...list(string)) string`. */
  readonly signature: string;
  readonly summary: string;
}

function signatureOf(name: string, { params, rest, returns }: Builtin): string {
  const listed = params.map((each) => `${each.name} ${formatType(each.type)}`);
  if (rest) listed.push(`${rest.name} ...${formatType(rest.type)}`);
  const result = typeof returns === "function" || returns.kind === "dynamic" ? "" : ` ${formatType(returns)}`;
  return `${name}(${listed.join(", ")})${result}`;
}

/** Every function of any release, by name. This loads all the libraries, since the signatures are the real ones. */
export async function describeFunctions(): Promise<ReadonlyMap<string, FunctionDoc>> {
  const host = { release: new Release(), libraries: await loadLibraries(ALL_LIBRARIES), files: new Map() };
  return new Map(
    [...SUMMARIES].map(([name, summary]) => [
      name,
      { signature: signatureOf(name, definitionOf(name, host)!), summary },
    ]),
  );
}
