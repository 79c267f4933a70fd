import { commandCost } from "./command.ts";
import { TYPED_AFTER, type Texts } from "./configurations.ts";
import { measure } from "./measure.ts";
import { median, medianOf, warm, type Cost } from "./median.ts";
import { figure, judged, memory, printHeading, printRow, time } from "./table.ts";
import { PROVIDERS, runTerraform, TERRAFORM } from "./terraform.ts";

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

/** One measurement of each kind, taken straight after one another. */
interface Turn {
  readonly real: Cost;
  readonly command: Cost;
  readonly replan: number;
  readonly findings: number;
}

/** A machine's speed drifts from minute to minute, so Terraform and whyplan take turns. */
const TURNS = 5;

async function takeTurn(built: string, { name, files }: Configuration): Promise<Turn> {
  const scenario = { files, terraform: TERRAFORM, providers: PROVIDERS };
  const real = runTerraform(files);
  const edits = await measure({ built, kind: "findings", scenario, typedAfter: TYPED_AFTER, runs: 30 });
  if (edits.refusal) throw new Error(`whyplan does not plan ${name}:\n${edits.refusal}`);
  return { real, command: commandCost(built, scenario), replan: warm(edits.plans), findings: warm(edits.findings) };
}

export async function compareWithTerraform(built: string, configurations: readonly Configuration[]): Promise<void> {
  printHeading(`Beside Terraform ${TERRAFORM} with aws ${PROVIDERS.aws}`, [
    "Configuration",
    "`terraform plan`",
    "`whyplan plan`",
    "Its peak memory",
    "Re-plan",
    "Findings",
  ]);
  for (const configuration of configurations) {
    const { name, holdsCommand, isLarge } = configuration;
    const turns: Turn[] = [];
    while (turns.length < TURNS) turns.push(await takeTurn(built, configuration));
    const real = medianOf(turns.map((turn) => turn.real));
    const command = medianOf(turns.map((turn) => turn.command));
    const replan = median(turns.map((turn) => turn.replan));
    printRow([
      name,
      `${time(real.milliseconds)}, ${memory(real.peakBytes)}`,
      beside(command.milliseconds, real.milliseconds, holdsCommand ? TARGETS.process : 0, time),
      beside(command.peakBytes, real.peakBytes, TARGETS.memory, memory),
      beside(replan, real.milliseconds, isLarge ? TARGETS.largeReplan : TARGETS.replan, time),
      time(median(turns.map((turn) => turn.findings))),
    ]);
  }
}
