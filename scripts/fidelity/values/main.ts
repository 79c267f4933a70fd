import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isFailure, positionAt } from "../../../src/core/base/index.ts";
import { askOracle } from "../../differential/oracle.ts";
import { providerProgram } from "../../real/programs.ts";
import { sessionFor } from "../../schemas.ts";
import { runComparison } from "../run.ts";
import type { Job } from "../types/job.ts";

const USAGE = `Puts seeded slips into the arguments of common resource types, and compares whyplan's errors with the provider's.

  npm run fidelity:values -- [PROVIDER[=VERSION]...] [--seed N] [--count N] [--diff]

Without a provider: the latest aws, google and azurerm. --count is the number of refused values of each.`;

const TERRAFORM = "1.15.5";

interface Refusal {
  readonly title: string;
  readonly line: number;
}

interface Validation {
  readonly diagnostics: readonly { severity: string; summary: string; range?: { start: { line: number } } }[];
}

/** The job's resources in one file, and what `terraform validate` says of it. Both are asked for only once. */
function realRefusals(job: Job): { text: string; refusals: Refusal[] } {
  const [values, answer] = [join(job.folder, "values.tf"), join(job.folder, "validate.json")];
  if (!existsSync(answer)) {
    const script = fileURLToPath(new URL("isolated.ts", import.meta.url));
    const { status, text } = askOracle({
      files: new Map([
        ["main.tf", `terraform {\n  required_providers {\n    ${job.provider} = {}\n  }\n}\n`],
        ["job.json", JSON.stringify({ ...job, program: providerProgram(job.provider, job.version) })],
      ]),
      terraform: TERRAFORM,
      providers: { [job.provider]: job.version },
      shell: `"${process.execPath}" --import "${import.meta.resolve("tsx")}" "${script}" && cp "${values}" . &&
        { ARM_PROVIDER_ENHANCED_VALIDATION=false terraform validate -json; true; }`,
    });
    if (status !== 0) throw new Error(text);
    writeFileSync(answer, text);
  }
  const { diagnostics } = JSON.parse(readFileSync(answer, "utf8")) as Validation;
  const refusals = diagnostics.flatMap(({ severity, summary, range }) =>
    severity === "error" && range ? [{ title: summary.split("\n")[0]!.trim(), line: range.start.line }] : [],
  );
  return { text: readFileSync(values, "utf8"), refusals };
}

async function measure(job: Job, showDiffs: boolean): Promise<void> {
  const { text, refusals: real } = realRefusals(job);
  const session = await sessionFor({
    files: { "values.tf": text },
    terraform: TERRAFORM,
    providers: { [job.provider]: job.version },
  });
  const own = session
    .plan()
    .diagnostics.filter(isFailure)
    .map(({ title, range }) => ({
      title: title.split("\n")[0]!.trim(),
      line: range ? positionAt(text, range.start).line : 0,
    }));
  const lines = text.split("\n");
  const starts = lines.flatMap((line, index) => (line.startsWith("resource ") ? [index + 1] : []));
  const counts = { bad: 0, refused: 0, samePlace: 0, sameTitle: 0, good: 0, wronglyRefused: 0 };
  for (const [index, start] of starts.entries()) {
    const inside = ({ line }: Refusal): boolean => line >= start && line < (starts[index + 1] ?? Infinity);
    const [wanted, given] = [real.filter(inside), own.filter(inside)];
    const atSamePlace = given.filter(({ line }) => wanted.some((one) => one.line === line));
    const sameTitle = given.some(({ title }) => wanted.some((one) => one.title === title));
    counts[wanted.length > 0 ? "bad" : "good"]++;
    if (wanted.length > 0 && given.length > 0) counts.refused++;
    if (atSamePlace.length > 0) counts.samePlace++;
    if (sameTitle) counts.sameTitle++;
    if (wanted.length === 0 && given.length > 0) counts.wronglyRefused++;
    const [first] = [...wanted, ...given];
    if (showDiffs && first && !sameTitle) {
      const show = (refusals: readonly Refusal[]): string =>
        refusals.map(({ title, line }) => `${line}: ${title.slice(0, 200)}`)[0] ?? "accepted";
      console.log(
        `== ${lines[start - 1]} ${lines[first.line - 1]!.trim().slice(0, 100)}\n- ${show(wanted)}\n+ ${show(given)}`,
      );
    }
  }
  console.log(
    `${job.provider} ${job.version}, seed ${job.seed}: of ${counts.bad} bad values, ${counts.refused} are refused, ${counts.samePlace} on the same line and ` +
      `${counts.sameTitle} with the same title; of ${counts.good} good ones, ${counts.wronglyRefused} are refused`,
  );
}

await runComparison({ name: "values", usage: USAGE, defaultCount: 100, measure });
