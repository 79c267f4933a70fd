import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createPatch } from "diff";
import { NEWEST_RELEASE, Release } from "../../../src/core/releases/index.ts";
import { record } from "../../real/record.ts";
import { Random } from "../random.ts";
import { pairOf, realPlan, realState, simulatedPlan, simulatedState, type Files, type Releases } from "./answers.ts";
import { awsResources } from "./aws-pairs.ts";
import { flagsOf, randomFlags } from "./flags.ts";
import { Genes } from "./genes.ts";
import { structures, typedValues } from "./local-pairs.ts";
import { stateOf, withAccidents } from "./state-edits.ts";
import type { Writer } from "./writer.ts";

const USAGE = `Holds whyplan's plans against real Terraform. A pair is a small configuration that
is applied and then edited; the edited one is planned against the state, which may be edited too.

  --terraform V   the release (default ${NEWEST_RELEASE})
  --aws V         the release of the aws provider (default 6.46.0)
  --seed N        (default 1)
  --count N       pairs of each family (default 120)
  --family NAME   only values, structures or aws
  --keep DIR      record each pair that differs as a case in this folder
  --check flags   plan a few pairs at a time with random -target, -replace or -destroy
  --check states  have real Terraform plan each unedited configuration against the state that whyplan wrote`;

const FAMILIES: Record<string, Writer> = { values: typedValues, structures, aws: awsResources };
const CHANGE = /^(?:#|[-+~]) /m;
const BATCH = 60;
const STATE = "terraform.tfstate";

const { values: options } = parseArgs({
  options: {
    terraform: { type: "string", default: NEWEST_RELEASE },
    aws: { type: "string", default: "6.46.0" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "120" },
    family: { type: "string" },
    check: { type: "string" },
    keep: { type: "string" },
    help: { type: "boolean" },
  },
});
const release = new Release(options.terraform);

type Verdict = "same plan" | "same, no changes" | "same error" | "DIFFERENT";

function releasesFor(family: string): Releases {
  const { terraform, aws } = options;
  return { terraform, providers: family === "aws" ? { aws } : release.does("terraformData") ? {} : { null: "3.3.0" } };
}

function writePairs(family: string, numbers: readonly number[]): { before: Files; after: Files } {
  const [before, after] = [new Map<string, string>(), new Map<string, string>()];
  const seed = Number(options.seed) * 100_000;
  for (const number of numbers) {
    const random = new Random(seed + number);
    const genes = new Genes(random);
    const write = (choices: Genes): string => `${FAMILIES[family]!(`p${number}`, choices, release)}\n`;
    const original = write(genes);
    let edited = original;
    while (edited === original) edited = write(new Genes(random, genes));
    before.set(`p${number}.tf`, original);
    after.set(`p${number}.tf`, edited);
  }
  return { before, after };
}

/** The files after the edits, with the state. Where that needs a cloud, it comes from whyplan's own apply. */
async function generate(family: string, numbers: readonly number[]): Promise<Files> {
  const { before, after } = writePairs(family, numbers);
  const state = await (family === "aws" ? simulatedState : realState)(before, releasesFor(family));
  return new Map(after).set(STATE, withAccidents(state, new Random(Number(options.seed) * 100_000 - numbers[0]!)));
}

async function judgeStates(family: string, numbers: readonly number[]): Promise<Verdict[]> {
  const { before } = writePairs(family, numbers);
  const releases = releasesFor(family);
  const { failed, byPair } = realPlan(new Map(before).set(STATE, await simulatedState(before, releases)), releases);
  return numbers.map((number) => {
    const said = byPair.get(`p${number}`) ?? "";
    if (!failed && !CHANGE.test(said)) return "same, no changes";
    console.log(`${family} p${number}: ${failed ? [...byPair.values()].join("") : said.split(/^\S+ \{$/m)[0]}`);
    return "DIFFERENT";
  });
}

/** Flags hold for a whole plan, so a verdict here is on a plan of a few pairs. */
async function judgeFlags(family: string, numbers: readonly number[]): Promise<Verdict[]> {
  const [files, releases] = [await generate(family, numbers), releasesFor(family)];
  const verdicts: Verdict[] = [];
  for (const number of numbers) {
    const random = new Random(Number(options.seed) * 100_000 + number);
    const few = only(
      files,
      [number, random.pick(numbers)].map((one) => `p${one}`),
    );
    const flags = randomFlags(few, random, release);
    const answers = [realPlan(few, releases, flags), await simulatedPlan(few, releases, flags)];
    const [expected = "", actual = ""] = answers.map(({ byPair }) => [...byPair.values()].sort().join(""));
    if (expected === actual)
      verdicts.push(answers[0]!.failed ? "same error" : CHANGE.test(expected) ? "same plan" : "same, no changes");
    else {
      console.log(createPatch(`p${number} ${flagsOf(flags)}`, expected, actual, "real", "whyplan", { context: 2 }));
      if (options.keep) keep(join(options.keep, `${family}-${options.seed}-p${number}`), few, releases);
      verdicts.push("DIFFERENT");
    }
  }
  return verdicts;
}

function only(files: Files, pairs: readonly string[]): Files {
  const state = stateOf(files.get(STATE)!, (name) => pairs.includes(pairOf(name)));
  return new Map([...[...files].filter(([path]) => pairs.includes(pairOf(path))), [STATE, state]]);
}

/** An error hides the plans of the whole batch, so the pairs that have one are judged and the rest are tried again. */
async function judge(family: string, files: Files, pairs: readonly string[]): Promise<Verdict[]> {
  const releases = releasesFor(family);
  const batch = only(files, pairs);
  const [real, simulated] = [realPlan(batch, releases), await simulatedPlan(batch, releases)];
  const failing = [real, simulated].flatMap(({ failed, byPair }) => (failed ? [...byPair.keys()] : []));
  if (failing.includes(""))
    throw new Error(`An error belongs to no pair: ${real.byPair.get("") ?? simulated.byPair.get("")}`);
  const judged = failing.length > 0 ? [...new Set(failing)] : pairs;

  const verdicts = judged.map((pair): Verdict => {
    const [expected = "", actual = ""] = [real.byPair.get(pair), simulated.byPair.get(pair)];
    if (expected === actual)
      return real.failed ? "same error" : CHANGE.test(expected) ? "same plan" : "same, no changes";
    console.log(createPatch(`${family} ${pair}`, expected, actual, "real", "whyplan", { context: 2 }));
    if (options.keep)
      keep(join(options.keep, `${family}-${options.terraform}-${options.seed}-${pair}`), only(files, [pair]), releases);
    return "DIFFERENT";
  });
  const rest = pairs.filter((pair) => !judged.includes(pair));
  return rest.length > 0 ? [...verdicts, ...(await judge(family, files, rest))] : verdicts;
}

function keep(folder: string, files: Files, { terraform, providers }: Releases): void {
  mkdirSync(folder, { recursive: true });
  const about = "Found by npm run differential:plans.";
  writeFileSync(
    join(folder, "case.json"),
    `${JSON.stringify({ about, runs: [{ terraform, ...providers }] }, null, 2)}\n`,
  );
  for (const [path, text] of files) writeFileSync(join(folder, path), text);
  record(folder);
}

async function compare(): Promise<void> {
  const count = Number(options.count);
  for (const family of options.family ? [options.family] : Object.keys(FAMILIES)) {
    const tally = new Map<Verdict, number>();
    for (let start = 0; start < count; start += BATCH) {
      const numbers = Array.from({ length: Math.min(BATCH, count - start) }, (_, index) => start + index + 1);
      const pairs = numbers.map((number) => `p${number}`);
      const check = options.check === "flags" ? judgeFlags : options.check === "states" ? judgeStates : undefined;
      for (const verdict of await (check?.(family, numbers) ?? judge(family, await generate(family, numbers), pairs)))
        tally.set(verdict, (tally.get(verdict) ?? 0) + 1);
    }
    console.log(
      `${family}, ${count} pairs against ${options.terraform}: ${Array.from(tally, ([verdict, times]) => `${times} ${verdict}`).join("; ")}`,
    );
    if (tally.has("DIFFERENT")) process.exitCode = 1;
  }
}

if (options.help) console.log(USAGE);
else await compare();
