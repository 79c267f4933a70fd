import { askOracle } from "../differential/oracle.ts";
import { realPlan } from "../real/plan.ts";
import { inWorkingDirectory } from "../real/working-directory.ts";
import type { Texts } from "./configurations.ts";
import { medianCost, type Cost } from "./median.ts";

export const TERRAFORM = "1.15.5";
export const PROVIDERS = { aws: "6.46.0" };

/** The provider is Terraform's child, so their memory is added up five times a second. Sampling can only miss a peak. */
const TIMED_PLAN = `
  start=$(date +%s%N)
  terraform plan -no-color -input=false -lock=false -refresh=false >plan.txt 2>&1 &
  plan=$!
  while ps -o rss= -p $plan --ppid $plan >sample; do awk '{ sum += $1 } END { print sum }' sample; sleep 0.2; done >samples &
  wait $plan || { cat plan.txt; exit 1; }
  echo $(($(date +%s%N) - start)) $(sort -n samples | tail -1)`;

/** The median of three. */
export function terraformCost(texts: Texts): Cost {
  return medianCost(3, () => runTerraform(texts));
}

/** Only `terraform plan` is timed, not the `init` before it. */
export function runTerraform(texts: Texts): Cost {
  const files = new Map(Object.entries(texts));
  const { status, text } = askOracle({ files, terraform: TERRAFORM, providers: PROVIDERS, shell: TIMED_PLAN });
  if (status !== 0) throw new Error(`Terraform does not plan this configuration:\n${text}`);
  const [nanoseconds, kibibytes] = text.trim().split(" ").map(Number);
  return { milliseconds: nanoseconds! / 1e6, peakBytes: kibibytes! * 1024 };
}

/** What `terraform show -json` prints for the plan. */
export function realPlanJson(texts: Texts): string {
  return inWorkingDirectory(
    { files: new Map(Object.entries(texts)), terraform: TERRAFORM, providers: PROVIDERS },
    (shell) => {
      const { status, text } = realPlan(shell);
      if (status !== 0) throw new Error(`Terraform does not plan this configuration:\n${text}`);
      return shell("terraform show -json saved 2>/dev/null").text;
    },
  );
}
