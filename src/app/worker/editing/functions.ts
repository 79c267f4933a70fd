import { functionNames, loadFunctionDocs, Release } from "../../../core/internal.ts";
import { current } from "../current.ts";

/** The built-in functions of the scenario's release, by name. */
export async function functionsOnOffer(): ReturnType<typeof loadFunctionDocs> {
  const docs = await loadFunctionDocs();
  const names = new Set(functionNames(new Release(current().session.plan().releases.terraform)));
  return new Map([...docs].filter(([name]) => names.has(name)));
}
