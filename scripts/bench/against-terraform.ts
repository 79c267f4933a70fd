import { commandCost } from "./command.ts";
import { TYPED_AFTER, type Texts } from "./configurations.ts";
import { measure } from "./measure.ts";
import { median, warm, type Cost } from "./median.ts";
import { figure, judged, memory, printHeading, printRow, time } from "./table.ts";
import { PROVIDERS, TERRAFORM, terraformCost } from "./terraform.ts";

/** How many times faster or smaller than Terraform each must be. */
const TARGETS = { replan: 100, largeReplan: 35, process: 10, memory: 4 };

export interface Configuration {
  readonly name: string;
  readonly files: Texts;
  /** The whole command has a target for its time here. */
  readonly holdsCommand?: boolean;
  /** Past about 200 resources, a re-plan has a lower target. */
  readonly isLarge?: boolean;
}

function beside(own: number, real: number, target: number, shown: (amount: number) => string): string {
  return judged(`${shown(own)} (${figure(real / own)}×)`, real / own >= target);
}

export async function compareWithTerraform(built: string, configurations: readonly Configuration[]): Promise<void> {
  const costs = new Map<string, Cost>();

  printHeading(`Beside Terraform ${TERRAFORM} with aws ${PROVIDERS.aws}`, [
    "Configuration",
    "`terraform plan`",
    "`whyplan plan`",
    "Its peak memory",
  ]);
  for (const { name, files, holdsCommand } of configurations) {
    const real = terraformCost(files);
    const command = commandCost(built, { files, terraform: TERRAFORM, providers: PROVIDERS });
    costs.set(name, real);
    printRow([
      name,
      `${time(real.milliseconds)}, ${memory(real.peakBytes)}`,
      beside(command.milliseconds, real.milliseconds, holdsCommand ? TARGETS.process : 0, time),
      beside(command.peakBytes, real.peakBytes, TARGETS.memory, memory),
    ]);
  }

  printHeading("After an edit", ["Configuration", "Re-plan", "Findings"]);
  for (const { name, files, isLarge } of configurations) {
    const scenario = { files, terraform: TERRAFORM, providers: PROVIDERS };
    const task = { built, kind: "findings", scenario, typedAfter: TYPED_AFTER, runs: 30 } as const;
    const rounds = [await measure(task), await measure(task), await measure(task)];
    const { refusal } = rounds[0]!;
    if (refusal) throw new Error(`whyplan does not plan ${name}:\n${refusal}`);
    const typical = (part: "plans" | "findings"): number => median(rounds.map((round) => warm(round[part])));
    const real = costs.get(name)!.milliseconds;
    printRow([
      name,
      beside(typical("plans"), real, isLarge ? TARGETS.largeReplan : TARGETS.replan, time),
      beside(typical("findings"), real, 0, time),
    ]);
  }
}
