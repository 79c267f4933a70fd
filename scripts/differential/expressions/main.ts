import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { functionNames } from "../../../src/core/functions/index.ts";
import { NEWEST_RELEASE, Release } from "../../../src/core/releases/index.ts";
import { Random } from "../random.ts";
import type { Detail } from "./answer.ts";
import { explanationOf } from "./explained.ts";
import { Generator } from "./generate.ts";
import { RealTerraform } from "./real.ts";
import { simulatedAnswer } from "./simulated.ts";

const USAGE = `Holds whyplan's expressions against real Terraform.

  --terraform V    the release (default ${NEWEST_RELEASE})
  --seed N         (default 1)
  --count N        distinct expressions to generate (default 5000)
  --from FILE      take the expressions from a file, one to a line, instead
  --answers FILE   keep Terraform's answers in this file, and ask only for those that it lacks
  --all            print every answer, not only the differences`;

const BATCH = 250;

/** Texts that a release can read only if it has the function beside them. */
const SPECIAL_SYNTAX = [
  ["core::", "provider::aws::arn_parse"],
  ["provider::terraform::", "provider::terraform::encode_expr"],
  ["convert(", "convert"],
] as const;

interface Recording {
  readonly terraform: string;
  readonly detail: Detail;
  readonly answers: Readonly<Record<string, string>>;
}

const { values: options } = parseArgs({
  options: {
    terraform: { type: "string", default: NEWEST_RELEASE },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "5000" },
    from: { type: "string" },
    answers: { type: "string" },
    all: { type: "boolean" },
    help: { type: "boolean" },
  },
});

function expressionsToTry(): string[] {
  if (options.from) return readFileSync(options.from, "utf8").split("\n").filter(Boolean);
  const names = new Set(functionNames(new Release(options.terraform)));
  const generator = new Generator(new Random(Number(options.seed)), (name) => names.has(name.replace("core::", "")));
  const expressions = new Set<string>();
  while (expressions.size < Number(options.count)) {
    const expression = generator.next();
    // A release that cannot parse one expression answers none, and no release can save an infinity in a plan.
    const parses = SPECIAL_SYNTAX.every(([text, name]) => names.has(name) || !expression.includes(text));
    const ours = simulatedAnswer(expression, options.terraform, { places: false, sensitivity: false });
    if (parses && !/(^|[ [])[+-]Inf/.test(ours)) expressions.add(expression);
  }
  return [...expressions];
}

function record(expressions: readonly string[]): Recording {
  const { terraform, answers: file } = options;
  let kept: Recording | undefined = file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  const missing = expressions.filter((expression) => kept?.answers[expression] === undefined);
  if (kept && missing.length === 0) return kept;
  const real = new RealTerraform(terraform);
  kept ??= { terraform, detail: real.detail, answers: {} };
  for (let start = 0; start < missing.length; start += BATCH) {
    const answers = Object.fromEntries(real.answer(missing.slice(start, start + BATCH)));
    kept = { ...kept, answers: { ...kept.answers, ...answers } };
    if (file) writeFileSync(file, `${JSON.stringify(kept, null, 2)}\n`);
  }
  return kept;
}

function compare(): void {
  const expressions = expressionsToTry();
  const { terraform, detail, answers } = record(expressions);
  const tally = new Map<string, number>();
  for (const expression of expressions) {
    const [real, simulated] = [answers[expression]!, simulatedAnswer(expression, terraform, detail)];
    const same = real.startsWith("error:") ? "same error" : "same value";
    const verdict =
      real === simulated
        ? same
        : (explanationOf({ expression, real, simulated, release: new Release(terraform) }) ?? "UNEXPLAINED");
    tally.set(verdict, (tally.get(verdict) ?? 0) + 1);
    if (verdict === "UNEXPLAINED" || options.all)
      console.log(`${expression}\n  real    ${real}\n  whyplan ${simulated}`);
  }
  console.log(`${expressions.length} expressions against ${terraform}:`);
  for (const [verdict, count] of [...tally].toSorted((a, b) => b[1] - a[1]))
    console.log(`${String(count).padStart(6)} ${verdict}`);
  process.exitCode = tally.has("UNEXPLAINED") ? 1 : 0;
}

if (options.help) console.log(USAGE);
else compare();
