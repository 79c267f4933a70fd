/** Records the errors that real releases give for each of the mistakes in the configuration loader's fixture. */
import { writeFileSync } from "node:fs";
import { errorsOf } from "../../../e2e/essentials.ts";
import { readCases } from "../../../src/core/config/mistakes.testing.ts";
import { askOracle } from "../oracle.ts";

const FIXTURES = new URL("../../../src/core/config/fixtures/", import.meta.url);
const INIT_HEADING = /^Error: \w+ encountered problems during initiali.*/m;

const cases = [...readCases(new URL("mistakes.txt", FIXTURES))];
const files = new Map(
  cases.flatMap(([, texts], index) => [...texts].map(([path, text]) => [`${index}/${path}`, text])),
);
const steps = "terraform init -no-color -input=false && terraform plan -no-color -input=false";
const shell = `for n in $(seq 0 ${cases.length - 1}); do echo "=====";  (cd $n && ${steps}); done`;

for (const terraform of process.argv.slice(2)) {
  const answers = askOracle({ files, terraform, shell }).text.split("=====\n").slice(1);
  const errors = cases.map(([name], index) => [name, errorsOf(answers[index]!.replace(INIT_HEADING, ""))] as const);
  writeFileSync(new URL(`mistakes-${terraform}.json`, FIXTURES), JSON.stringify(Object.fromEntries(errors), null, 2));
}
