import { functionNames, loadFunctionDocs, Release } from "../../../core/internal.ts";
import type { Workspace } from "./look-up.ts";

/** The built-in functions of the scenario's release, by name. */
export async function functionsOnOffer({ releases }: Workspace): ReturnType<typeof loadFunctionDocs> {
  const docs = await loadFunctionDocs();
  const names = new Set(functionNames(new Release(releases.terraform)));
  return new Map([...docs].filter(([name]) => names.has(name)));
}
