import { isConfigurationFile, type Scenario } from "../../core/light.ts";
import { openWork } from "../drafts/navigation.ts";
import { closeDialog, showOutput } from "../store/view.ts";
import { changeScenario, currentScenario, noteRewrite } from "../store/work.ts";

/** So many resource blocks are enough to tell. */
const MOST_LOOKED_FOR = 30;

/** The share of the root module's resources and module calls that a plan names, from 0 to 1. */
export function shareNamed(plan: string, { files }: Scenario): number {
  const declared = Object.entries(files)
    .filter(([path]) => isConfigurationFile(path) && !path.includes("/"))
    .flatMap(([, text]) => [...text.matchAll(/^(?:resource\s+"?([\w-]+)"?|module)\s+"?([\w-]+)/gm)])
    .slice(0, MOST_LOOKED_FOR);
  const named = declared.filter(([, type = "module", name]) => plan.includes(`${type}.${name}`));
  return named.length / Math.max(1, declared.length);
}

/** Names such as `aws_vpc.main` are common, so JSON must have most of them. Text names only what changes. */
export function isPlanOf(plan: string, scenario: Scenario): boolean {
  return shareNamed(plan, scenario) > (/^\s*\{/.test(plan) ? 0.5 : 0);
}

/** Beside the open configuration if it is that configuration's plan, and otherwise as work of its own. */
export function showRealPlan(plan: string, beside: boolean = isPlanOf(plan, currentScenario())): void {
  if (!beside) return openWork({ scenario: { files: {}, plan }, picked: [] }, { saved: true });
  closeDialog();
  noteRewrite();
  changeScenario({ ...currentScenario(), plan }, "The real plan is explained beside your configuration.");
  showOutput("plan");
}
