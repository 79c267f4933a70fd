/** Holds the simulation of Terraform 0.11 against the real 0.11.14: `npm run differential:hil -- KIND --seed N --count N`. */
import { parseArgs } from "node:util";
import { diffLines } from "diff";
import { Random } from "../random.ts";
import type { Difference, Tally } from "./compare.ts";
import { compareExpressions } from "./expressions.ts";
import { comparePlans } from "./plans.ts";
import { compareWiring } from "./wiring.ts";

const KINDS = new Map<
  string,
  { readonly batch: number; readonly compare: (random: Random, count: number) => Promise<Tally> }
>([
  ["expressions", { batch: 500, compare: compareExpressions }],
  ["wiring", { batch: 50, compare: compareWiring }],
  ["plans", { batch: 150, compare: comparePlans }],
]);

function describe({ files, real, simulated }: Difference): string {
  const inputs = Object.entries(files).map(
    ([name, text]) => `-- ${name}\n${name.endsWith(".tfstate") ? "(left out)" : text.trimEnd()}\n`,
  );
  const changes = diffLines(`${real}\n`, `${simulated}\n`).filter(({ added, removed }) => added || removed);
  return (
    inputs.join("") +
    changes.map(({ added, value }) => value.replaceAll(/^(?=.)/gm, added ? "whyplan: " : "real:    ")).join("")
  );
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, count: { type: "string", default: "100" } },
});
const kind = KINDS.get(positionals[0] ?? "");
if (!kind) throw new Error(`Name one of: ${[...KINDS.keys()].join(", ")}.`);
const random = new Random(Number(values.seed));
const total = { cases: 0, errors: 0, different: 0 };
for (let left = Number(values.count); left > 0; left -= kind.batch) {
  const { cases, errors, differences } = await kind.compare(random, Math.min(left, kind.batch));
  for (const difference of differences) console.log(describe(difference));
  total.cases += cases;
  total.errors += errors;
  total.different += differences.length;
}
console.log(`${total.cases - total.different} of ${total.cases} identical; Terraform refused ${total.errors} of them.`);
process.exitCode = total.different > 0 ? 1 : 0;
