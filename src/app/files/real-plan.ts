import { isConfigurationFile, type Scenario } from "../../core/light.ts";
import { openWork } from "../drafts/navigation.ts";
import { closeDialog, showOutput } from "../store/view.ts";
import { changeScenario, currentScenario, noteRewrite } from "../store/work.ts";

/** So many resource blocks are enough to tell. */
const MOST_LOOKED_FOR = 30;

/** Whether a plan speaks of a resource or module that the root of a configuration declares. */
export function isPlanOf(plan: string, { files }: Scenario): boolean {
  const declared = Object.entries(files)
    .filter(([path]) => isConfigurationFile(path) && !path.includes("/"))
    .flatMap(([, text]) => [...text.matchAll(/^(?:resource\s+"?([\w-]+)"?|module)\s+"?([\w-]+)/gm)])
    .slice(0, MOST_LOOKED_FOR);
  return declared.some(([, type = "module", name]) => plan.includes(`${type}.${name}`));
}

/** Beside the open configuration if it is that configuration's plan, and otherwise as work of its own. */
export function showRealPlan(plan: string, beside: boolean = isPlanOf(plan, currentScenario())): void {
  if (!beside) return openWork({ scenario: { files: {}, plan }, picked: [] }, { saved: true });
  closeDialog();
  noteRewrite();
  changeScenario({ ...currentScenario(), plan }, "The real plan is explained beside your configuration.");
  showOutput("plan");
}
