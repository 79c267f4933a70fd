import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { createPatch } from "diff";
import { changesOf, planBodyOf } from "../../../e2e/essentials.ts";
import { joinLines } from "../../../src/core/internal.ts";
import { askOracle } from "../../differential/oracle.ts";
import { sessionFor } from "../../schemas.ts";
import { runComparison } from "../run.ts";
import { entriesOf, type Job, type RealPlans } from "./job.ts";
import { stateFile, type Sample, type Stage } from "./samples.ts";

const USAGE = `Plans a seeded sample of resource types with whyplan and with real Terraform, and compares.

  npm run fidelity:types -- [PROVIDER[=VERSION]...] [--seed N] [--count N] [--diff]

Without a provider: the latest aws, google and azurerm. Each plan that differs is saved as a case.`;

const TERRAFORM = "1.15.5";
const STAGES: readonly Stage[] = ["create", "update"];

function realResult<Content>(job: Job, step: "samples" | Stage): Content {
  const file = join(job.folder, `${step}.json`);
  const script = fileURLToPath(new URL("isolated.ts", import.meta.url));
  while (!existsSync(file)) {
    console.error(`${job.provider} ${job.version}: asking for ${step}`);
    const { status, text } = askOracle({
      files: new Map([
        ["main.tf", `provider "${job.provider}" {}\n`],
        ["job.json", JSON.stringify({ ...job, step })],
      ]),
      terraform: TERRAFORM,
      providers: { [job.provider]: job.version },
      shell: `"${process.execPath}" --import "${import.meta.resolve("tsx")}" "${script}"`,
    });
    if (status !== 0) throw new Error(text);
  }
  return JSON.parse(readFileSync(file, "utf8")) as Content;
}

/** How whyplan's plan differs, as a patch; undefined if text and JSON are identical. Each resource is planned alone. */
async function difference(job: Job, sample: Sample, stage: Stage, real: RealPlans): Promise<string | undefined> {
  const address = `${sample.type}.sample`;
  const provider = readFileSync(join(job.folder, "provider.tf"), "utf8");
  const files = { "main.tf": `${provider}\n${sample[stage].config}`, ...stateFile([sample[stage]]) };
  const scenario = { files, terraform: TERRAFORM, providers: { [job.provider]: job.version } };
  const session = await sessionFor(scenario);
  const text = joinLines(session.plan().lines);
  const json = session.planJson();
  const entry = json === undefined ? text : (entriesOf(planBodyOf(text))[address] ?? "");
  const change = json && changesOf(json)[address];
  const sameText = entry === (real.entries[address] ?? "");
  if (sameText && isDeepStrictEqual(change, real.changes[address])) return undefined;

  const saved = join(job.folder, "differences", `${sample.type}-${stage}`);
  mkdirSync(saved, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(saved, name), content);
  if (json === undefined) return text;
  const pair = sameText
    ? [real.changes[address], change].map((one) => JSON.stringify(one, null, 1))
    : [real.entries[address] ?? "", entry];
  return createPatch(address, `${pair[0]}\n`, `${pair[1]}\n`, "", "", { context: 1 }).replace(/^[^@]*/, "");
}

async function measure(job: Job, showDiffs: boolean): Promise<void> {
  rmSync(join(job.folder, "differences"), { recursive: true, force: true });
  const samples = realResult<Sample[]>(job, "samples");
  for (const stage of STAGES) {
    const real = realResult<RealPlans>(job, stage);
    const compared = samples.filter((sample) => sample[stage].config && !(sample.type in real.refused));
    const differing: string[] = [];
    for (const sample of compared) {
      const patch = await difference(job, sample, stage, real);
      if (patch === undefined) continue;
      differing.push(sample.type);
      if (showDiffs) console.log(`== ${sample.type} ${sample[stage].edit ?? stage} (- real, + whyplan)\n${patch}`);
    }
    const same = compared.length - differing.length;
    const unwritten = samples.filter((sample) => !sample[stage].config).length;
    console.log(
      `${job.provider} ${job.version}, seed ${job.seed}, ${stage}: ${same} of ${compared.length} identical (${((100 * same) / compared.length).toFixed(1)}%)`,
    );
    console.log(
      `  left out: ${unwritten} that the provider refused, ${Object.keys(real.refused).length} that Terraform refused`,
    );
    if (differing.length > 0) console.log(`  differing: ${differing.join(", ")}`);
  }
  console.log(`  details: ${job.folder}`);
}

await runComparison({ name: "types", usage: USAGE, defaultCount: 200, measure });
