import { askOracle } from "../oracle.ts";
import type { Random } from "../random.ts";
import { essenceOf, printedBy, RELEASE, sessionOf, type Difference, type Tally } from "./compare.ts";
import { lines, RESOURCES } from "./resources.ts";

const PROVIDERS = { aws: "2.70.0" };

function network(name: string): string {
  return `resource "aws_vpc" "${name}" {\ncidr_block = "10.0.0.0/16"\n}\n`;
}

/** A block before and after an edit. Either may be missing. */
function edit(random: Random, name: string): { address: string; before: string; after: string } {
  const [type, parts] = random.pick(Object.entries(RESOURCES));
  const [old, other] = [lines(random, parts), lines(random, parts)];
  const edited = old.map((line, index) => (random.chance(0.3) ? other[index]! : line));
  const ignoring = random.chance(0.12)
    ? `lifecycle {\nignore_changes = ["${random.pick(Object.keys(parts))}"]\n}\n`
    : "";
  const block = (written: readonly string[]): string => {
    const count = random.chance(0.08) ? `count = ${random.between(0, 2)}\n` : "";
    return `resource "${type}" "${name}" {\n${count}${written.join("")}${ignoring}}\n`;
  };
  const roll = random.fraction();
  return {
    address: `${type}.${name}`,
    before: roll < 0.2 ? "" : block(old).replaceAll("aws_vpc.added", "aws_vpc.shared"),
    after: roll > 0.96 ? "" : block(edited),
  };
}

/** The lines of each resource by its address without an index. Padding depends on the other resources, so it is left out. */
function entriesOf(plan: string): Map<string, string> {
  const entries = new Map<string, string>();
  for (const entry of plan.replace(/\nPlan: .*/, "").split("\n\n")) {
    const address = /aws_\w+\.\w+/.exec(entry)?.[0] ?? "";
    entries.set(address, `${entries.get(address) ?? ""}${entry.trimStart().replaceAll(/: +/g, ": ")}\n`);
  }
  return entries;
}

/** Plans many edited resources at once against the state of a simulated apply, in which a few are tainted. */
export async function comparePlans(random: Random, count: number): Promise<Tally> {
  const edits = random.several(count, count, (index) => edit(random, `r${index}`));
  const first = await sessionOf(
    { "main.tf": network("shared") + edits.map(({ before }) => before).join("") },
    PROVIDERS,
  );
  const applied = first.apply();
  if (!applied) throw new Error(`The first plan failed:\n${printedBy(first)}`);
  const state = applied.state.replaceAll('"tainted": false', (text) =>
    random.chance(0.04) ? '"tainted": true' : text,
  );
  const files = {
    "main.tf": network("shared") + network("added") + edits.map(({ after }) => after).join(""),
    "terraform.tfstate": state,
  };
  const answer = askOracle({ files: new Map(Object.entries(files)), terraform: RELEASE, providers: PROVIDERS });
  if (answer.status !== 0) throw new Error(`Real Terraform refused the second plan:\n${answer.text}`);
  const [real, simulated] = [answer.text, printedBy(await sessionOf(files, PROVIDERS))].map((text) =>
    entriesOf(essenceOf(text)),
  );
  const differences = edits.flatMap(({ address, before, after }): Difference[] => {
    const [wanted = "", got = ""] = [real!.get(address), simulated!.get(address)];
    return wanted === got ? [] : [{ files: { before, after }, real: wanted, simulated: got }];
  });
  return { cases: count, errors: 0, differences };
}
