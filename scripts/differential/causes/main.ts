import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sessionFor } from "../../schemas.ts";
import { Random } from "../random.ts";
import type { Expected, KnownEdit } from "./edit.ts";
import { moduleEdit } from "./module-edits.ts";
import { realPlans } from "./real-plans.ts";
import { stackEdit } from "./stack-edits.ts";
import { AWS_KINDS, LIGHT_KINDS } from "./stack.ts";

const USAGE = `Makes one known edit to each of many configurations, plans it with real Terraform, and asks whyplan for the
first cause from the plan's JSON alone.

  --keep DIR      where the real plans are kept, so that grading again needs no Terraform (required)
  --modules DIR   holds checkouts of terraform-aws-modules: vpc, security-group and sns
  --seed N        (default 1)
  --count N       plans in all (default 200): 50% with light providers, 35% with aws, 15% with its modules
  --family NAME   only light, aws or modules`;

const FAMILIES = {
  light: { share: 0.5, batch: 50, edit: (name: string, random: Random) => stackEdit(name, LIGHT_KINDS, random) },
  aws: { share: 0.35, batch: 50, edit: (name: string, random: Random) => stackEdit(name, AWS_KINDS, random) },
  modules: { share: 0.15, batch: 5, edit: moduleEdit },
};

const { values: options } = parseArgs({
  options: {
    keep: { type: "string" },
    modules: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "200" },
    family: { type: "string" },
  },
});

interface Kept extends Pick<KnownEdit, "about" | "expected"> {
  readonly name: string;
  readonly plan: unknown;
}

async function batchOf(family: keyof typeof FAMILIES, start: number, size: number, folder: string): Promise<Kept[]> {
  const file = join(folder, `${family}-${options.seed}-${start}-${size}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8")) as Kept[];
  const random = new Random(Number(options.seed) * 100_000 + Object.keys(FAMILIES).indexOf(family) * 10_000 + start);
  const names = Array.from({ length: size }, (_, index) => `p${start + index + 1}`);
  const cases = new Map(names.map((name) => [name, FAMILIES[family].edit(name, random)]));
  const plans = await realPlans(cases, family !== "light", family === "modules" ? options.modules : undefined);
  const kept = Array.from(plans, ([name, plan]) => ({ name, plan, ...cases.get(name)! }));
  writeFileSync(file, JSON.stringify(kept));
  return kept;
}

async function grade(
  plan: unknown,
  { kinds, besides = [], names }: Expected,
): Promise<{ marks: string[]; told: string }> {
  const { causes, findings } = (await sessionFor({ files: {}, plan: JSON.stringify(plan) })).explain();
  const [first] = causes;
  const words = first ? `${first.address} ${first.attribute} ${first.title} ${first.summary}` : "";
  const marks = [
    !(first && kinds.includes(first.kind) && names.every((name) => words.includes(name))) && "not first",
    [...causes, ...findings].some(({ kind }) => ![...kinds, ...besides].includes(kind)) && "false kind",
    causes.length > 1 && "several causes",
  ].filter((mark) => mark !== false);
  return {
    marks,
    told: causes
      .map(({ kind, title }) => `\n    ${kind}: ${title}`)
      .slice(0, 4)
      .join(""),
  };
}

async function compare(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const family of Object.keys(FAMILIES) as (keyof typeof FAMILIES)[]) {
    if ((options.family ?? family) !== family) continue;
    const { share, batch } = FAMILIES[family];
    const count = Math.round(Number(options.count) * share);
    const tally = { plans: 0, "not first": 0, "false kind": 0, "several causes": 0 } as Record<string, number>;
    for (let start = 0; start < count; start += batch) {
      for (const { name, about, expected, plan } of await batchOf(
        family,
        start,
        Math.min(batch, count - start),
        folder,
      )) {
        const { marks, told } = await grade(plan, expected);
        for (const mark of ["plans", ...marks]) tally[mark]!++;
        if (marks.length > 0) console.log(`${family} ${name}, ${about}: ${marks.join(", ")}${told}`);
      }
    }
    console.log(
      `${family}: ${Object.entries(tally)
        .map(([mark, times]) => `${times} ${mark}`)
        .join(", ")}`,
    );
    if (tally["false kind"]! > 0 || tally["not first"]! > 0.05 * tally.plans!) process.exitCode = 1;
  }
}

if (options.keep) await compare(options.keep);
else console.log(USAGE);
