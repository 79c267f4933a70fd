import type { Evidence, Path } from "../base/index.ts";

import { entriesFor, NEWEST } from "./model.ts";
import { modelOf } from "./models.ts";

export interface OrderMatters {
  readonly why: string;
  /** The provider release that made it a list. */
  readonly fixedIn?: string;
  readonly evidence: Evidence;
}

/** Whether the API is known to use the order of this argument. Positions in the path are passed over. */
export function orderMatters(
  provider: string,
  release: string | undefined,
  type: string,
  path: Path,
): OrderMatters | undefined {
  const key = path.filter((step) => typeof step === "string").join(".");
  for (const { fields = {}, evidence } of entriesFor(modelOf(provider), release ?? NEWEST, type)) {
    const order = Object.hasOwn(fields, key) ? fields[key]!.order : undefined;
    if (order) return { ...order, evidence };
  }
  return undefined;
}
