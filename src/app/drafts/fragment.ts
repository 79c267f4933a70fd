import { decodeLink, type StepName } from "../../core/light.ts";
import type { Work } from "../store/work.ts";

export type Opened = { readonly work: Work; readonly step?: StepName } | { readonly problem: string };

/** What the part of an address from its `#` on stands for. */
export async function readFragment(fragment: string): Promise<Opened> {
  const decoded = decodeLink(fragment);
  if (!decoded.ok) return { problem: decoded.problem };
  const { step, ...work } = decoded.link;
  return { work: { ...work, picked: [] }, step };
}
