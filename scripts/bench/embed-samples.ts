import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { diskLoader } from "../../src/cli/disk-loader.ts";
import { diskFolder } from "../../src/cli/folder.ts";
import { encodeLink, gather, needs, STATE_FILE, type Scenario } from "../../src/core/internal.ts";
import { readReport } from "../../src/core/triage/index.ts";
import { LESSONS } from "../../src/lessons/index.ts";
import { PULUMI, WITH_LIBRARIES } from "./embed-written.ts";

/** An embed to measure. */
export interface Sample {
  readonly sort: string;
  readonly name: string;
  readonly scenario: Scenario;
  /** What follows `?embed` in its address. */
  readonly fragment: string;
}

const loader = diskLoader();
const HEAVY_LIBRARIES = new Set(["csv", "hash", "regex", "yaml"]);

function linked(sort: string, name: string, scenario: Scenario): Sample {
  return { sort, name, scenario, fragment: `#${encodeLink({ scenario })}` };
}

function sortOf(scenario: Scenario, fails: boolean): string {
  const { engine, libraries } = needs(scenario);
  if (engine === "terraform011") return "Terraform 0.11";
  if (libraries.some((name) => HEAVY_LIBRARIES.has(name))) return "Functions with a library";
  if (fails) return "An error";
  if (Object.values(scenario.files).some((text) => /^module /m.test(text))) return "Modules";
  return STATE_FILE in scenario.files ? "A state" : "A first plan";
}

/** The first run of a recording: simulated, as the plan that Terraform wrote, and as a bug report. */
async function ofRecording(expected: string): Promise<Sample[]> {
  const folder = dirname(expected);
  const name = basename(folder);
  const file = readdirSync(expected).findLast((each) => each.endsWith(".txt"))!;
  const [, label, kind] = /^(.*)\.(plan|error)\.txt$/.exec(file)!;
  const [terraform, ...pins] = label!.split("+");
  const providers = Object.fromEntries(pins.map((pin) => pin.split(/-(?=[^-]*$)/) as [string, string]));
  const scenario = await gather(diskFolder(folder), { terraform, providers }, loader);
  const printed = readFileSync(join(expected, file), "utf8");
  const json = join(expected, `${label}.plan.json`);
  const plan = existsSync(json) ? readFileSync(json, "utf8") : undefined;
  const report = `Terraform v${terraform}\n\n\`\`\`hcl\n${scenario.files["main.tf"]}\n\`\`\`\n\n\`\`\`\n${printed}\n\`\`\`\n`;
  return [
    linked(sortOf(scenario, kind === "error"), name, scenario),
    linked("A report", name, (await readReport(report, loader)).scenario),
    ...(kind === "plan" ? [linked("Plan text", name, { files: {}, plan: printed })] : []),
    ...(plan ? [linked("Plan JSON", name, { files: {}, plan })] : []),
    ...(plan ? [linked("Plan JSON with its folder", name, { ...scenario, plan })] : []),
  ];
}

/** Every lesson, and the scenarios that are written for this measure. */
export function ownSamples(): Sample[] {
  return [
    ...LESSONS.map(({ id, scenario }) => ({ sort: "A lesson", name: id, scenario, fragment: `#lesson=${id}` })),
    ...Object.entries(WITH_LIBRARIES).map((named) => linked("Functions with a library", ...named)),
    ...Object.entries(PULUMI).map((named) => linked("Pulumi", ...named)),
  ];
}

/** Of each recording in the folder, and each report that is in a `paste.txt`. */
export async function samplesIn(folder: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted()) {
    if (basename(path) === "expected") samples.push(...(await ofRecording(join(folder, path))));
    if (basename(path) !== "paste.txt") continue;
    const { scenario } = await readReport(readFileSync(join(folder, path), "utf8"), loader);
    samples.push(linked("A report", dirname(path), scenario));
  }
  return samples;
}
