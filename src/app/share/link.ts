import type { Link } from "../../core/light.ts";
import { askQuickly } from "../store/results.ts";
import { currentStep } from "../store/steps.ts";
import { useWork } from "../store/work.ts";

/** The full page, wherever this one is. */
export function siteAddress(): string {
  return location.origin + location.pathname;
}

/** What is on the page now. If the simulator is down, it goes without its resolved releases. */
export async function currentLink(): Promise<Link> {
  const { scenario, title, note } = useWork.getState().work;
  const step = currentStep();
  const pinned = await askQuickly((api) => api.pinned()).catch(() => scenario);
  return { scenario: pinned, step, title: title || undefined, note: note || undefined };
}
