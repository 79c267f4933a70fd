import { looksLikePlan, isConfigurationFile, LIMITS } from "../../core/light.ts";
import { currentScenario } from "../store/work.ts";
import { addChosen, addDropped } from "./add.ts";
import { isPlanOf, shareNamed, showRealPlan } from "./real-plan.ts";

// Files that the user brings may be a project, a real plan, or both, at once or one after the other.

type Dropped = FileSystemEntry | File | null;

async function planIn(item: Dropped): Promise<string | undefined> {
  const file =
    item instanceof File
      ? item
      : item?.isFile &&
        (await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject)));
  if (!file || file.webkitRelativePath || isConfigurationFile(file.name) || file.size > LIMITS.inputSize.most)
    return undefined;
  const text = await file.text();
  return looksLikePlan(text) ? text : undefined;
}

async function bring<Item extends Dropped>(
  items: readonly Item[],
  add: (rest: Item[]) => Promise<void>,
): Promise<void> {
  const plans = await Promise.all(items.map(planIn));
  const position = plans.findIndex((plan) => plan !== undefined);
  const rest = items.filter((_, index) => index !== position);
  const earlier = currentScenario().plan;
  if (rest.length > 0) await add(rest);
  const scenario = currentScenario();
  if (position !== -1) showRealPlan(plans[position]!, rest.length > 0 || isPlanOf(plans[position]!, scenario));
  else if (earlier !== undefined && scenario.plan === undefined && shareNamed(earlier, scenario) > 0)
    showRealPlan(earlier, true);
}

export function bringDropped(dropped: readonly Dropped[]): Promise<void> {
  return bring(dropped, addDropped);
}

export function bringChosen(files: FileList): Promise<void> {
  return bring([...files], addChosen);
}
