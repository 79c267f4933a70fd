import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { changesOf, planBodyOf } from "../../../e2e/essentials.ts";
import { PROVIDER_KEY } from "../../../src/core/harvest.ts";
import { fromWire } from "../../../src/harvest/declared/wire.ts";
import { completed, type Body } from "../../../src/harvest/plugin/data.ts";
import { Plugin } from "../../../src/harvest/plugin/plugin.ts";
import { Answers } from "../../../src/harvest/probes/answers.ts";
import { providerEnvironment, providerSettings, startCloud } from "../../../src/harvest/probes/cloud.ts";
import { Session } from "../../../src/harvest/probes/session.ts";
import { toHcl } from "./bodies.ts";
import { entriesOf, type Job, type RealPlans } from "./job.ts";
import { drawTypes, stateFile, writeSample, type Sample, type Stage } from "./samples.ts";

/** One step of a job. The runner starts it in an initialised folder, inside an empty network namespace. */
const job = JSON.parse(readFileSync("job.json", "utf8")) as Job & { readonly step: "samples" | Stage };
const { provider, folder } = job;

/** Not those of the harvest, so that one of its settings taken for a default would show. */
const SETTINGS: Readonly<Record<string, Body>> = {
  aws: { region: "eu-west-1", default_tags: [{ tags: { project: "demo" } }] },
  google: { project: "shop-demo", region: "us-west1", zone: "us-west1-a", default_labels: { project: "demo" } },
};

/** The runner's own limit is longer, so a step that is cut short here has saved what it has. */
const SECONDS_FOR_A_STEP = 400;

const cloud = await startCloud();
const settings = { ...providerSettings(provider, cloud.address), ...SETTINGS[provider] };
const environment = { HOME: process.cwd(), TF_LOG_SDK: "off", GOGC: "300", ...providerEnvironment(cloud.address) };

function readJson<Content>(name: string): Content {
  return JSON.parse(readFileSync(join(folder, name), "utf8")) as Content;
}

async function writeSamples(): Promise<void> {
  const installed = join(".terraform/providers/registry.terraform.io/hashicorp", provider, job.version, "linux_amd64");
  const program = realpathSync(join(installed, readdirSync(installed)[0]!));
  const plugin = await Plugin.start(program, environment);
  const schemas = fromWire(await plugin.call("Schemas", {}));
  await plugin.stop();
  const block = schemas.get(PROVIDER_KEY)!.body;
  writeFileSync(
    join(folder, "provider.tf"),
    `provider "${provider}" {\n${toHcl(block, settings)}}\n`.replace(cloud.address, "CLOUD"),
  );

  const session = new Session(
    { program, environment, config: completed(block, settings) },
    new Answers(join(folder, "answers")),
  );
  const samples: Sample[] = [];
  for (const [index, type] of drawTypes(schemas, job.seed, job.count).entries()) {
    if (process.uptime() > SECONDS_FOR_A_STEP) return session.stop();
    samples.push(await writeSample(type, schemas, session, job.seed * 1000 + index));
  }
  await session.stop();
  writeFileSync(join(folder, "samples.json"), JSON.stringify(samples));
}

function terraform(...args: string[]): Promise<string> {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...environment }, maxBuffer: 2 ** 28 };
    execFile("terraform", [...args, "-no-color"], options, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}

/** One error keeps Terraform from saving a plan, so the types that it names are left out and the rest planned again. */
async function planAll(stage: Stage): Promise<void> {
  writeFileSync("main.tf", readFileSync(join(folder, "provider.tf"), "utf8").replace("CLOUD", cloud.address));
  let samples = readJson<Sample[]>("samples.json").filter((sample) => sample[stage].config);
  const refused: Record<string, string> = {};
  for (;;) {
    writeFileSync("samples.tf", samples.map((sample) => sample[stage].config).join("\n"));
    for (const [name, text] of Object.entries(stateFile(samples.map((sample) => sample[stage]))))
      writeFileSync(name, text);
    rmSync("saved", { force: true });
    const text = await terraform("plan", "-input=false", "-lock=false", "-refresh=false", "-out=saved");
    const errors = text
      .split(/^Error: /m)
      .slice(1)
      .map((error) => error.split(/^Warning: /m)[0]!);
    if (errors.length === 0 && existsSync("saved")) {
      const changes = changesOf(await terraform("show", "-json", "saved"));
      const plans: RealPlans = { entries: entriesOf(planBodyOf(text)), changes, refused };
      return writeFileSync(join(folder, `${stage}.json`), JSON.stringify(plans));
    }
    for (const { type } of samples) {
      const error = errors.find((one) => one.includes(`${type}.sample`) || one.includes(`"${type}"`));
      if (error) refused[type] = error;
    }
    if (!samples.some(({ type }) => type in refused)) throw new Error(text.slice(-3000));
    samples = samples.filter(({ type }) => !(type in refused));
  }
}

try {
  await (job.step === "samples" ? writeSamples() : planAll(job.step));
} finally {
  cloud.stop();
}
