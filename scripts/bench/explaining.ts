import { diskLoader } from "../../src/cli/disk-loader.ts";
import { load, openSession, STATE_FILE } from "../../src/core/internal.ts";
import { commandCost } from "./command.ts";
import { resources, type Texts } from "./configurations.ts";
import { figure, judged, printHeading, printRow, time } from "./table.ts";
import { PROVIDERS, realPlanJson, TERRAFORM, terraformCost } from "./terraform.ts";

/** How many times faster than `terraform plan` the whole reply must come, and how much more ten times the size may cost. */
const TARGETS = { simulated: 2, json: 10, growth: 12 };

/** Resources with a state, after two edits: a name that most of them use, and the address of one of them. */
async function edited(count: number): Promise<Texts> {
  const scenario = { files: resources(count), terraform: TERRAFORM, providers: PROVIDERS };
  const { state } = openSession(scenario, await load(scenario, diskLoader())).apply()!;
  const main = scenario.files["main.tf"]!.replace('"staging', '"production').replace(
    'resource "aws_cloudwatch_log_group" "app0"',
    'resource "aws_cloudwatch_log_group" "first"',
  );
  // The real provider calls the API to plan an `aws_instance` that exists, so those are left to be created.
  const stored = JSON.parse(state) as { readonly resources: readonly { readonly type: string }[] };
  const kept = stored.resources.filter(({ type }) => type !== "aws_instance");
  return { "main.tf": main, [STATE_FILE]: JSON.stringify({ ...stored, resources: kept }) };
}

/** A plan ten times as large. In each copy of a resource, every name that numbers a service is made its own. */
function tenfold(json: string): string {
  const plan: unknown = JSON.parse(json, (key, value: unknown) => {
    if (key !== "resources" && key !== "resource_changes") return value;
    const text = JSON.stringify(value);
    return Array.from(
      { length: 10 },
      (_, copy) => JSON.parse(text.replaceAll(/app\d+|"first\b|\.first\b/g, `$&x${copy}`)) as unknown[],
    ).flat();
  });
  return JSON.stringify(plan);
}

export async function measureExplaining(built: string): Promise<void> {
  const explaining = (plan: string): number =>
    commandCost(built, { files: { "plan.json": plan } }, ["explain", "plan.json"]).milliseconds;
  printHeading("The whole reply", ["Resources", "`terraform plan`", "`explain FOLDER`", "`explain plan.json`"]);
  let largest = { json: "", milliseconds: 0 };
  for (const count of [100, 1_000]) {
    const files = await edited(count);
    const real = terraformCost(files).milliseconds;
    const beside = (own: number, target: number): string =>
      judged(`${time(own)} (${figure(real / own)}×)`, real / own >= target);
    const simulated = commandCost(built, { files, terraform: TERRAFORM, providers: PROVIDERS }, ["explain", "."]);
    const json = realPlanJson(files);
    largest = { json, milliseconds: explaining(json) };
    printRow([
      figure(count),
      time(real),
      beside(simulated.milliseconds, TARGETS.simulated),
      beside(largest.milliseconds, TARGETS.json),
    ]);
  }
  const milliseconds = explaining(tenfold(largest.json));
  const growth = milliseconds / largest.milliseconds;
  printRow([
    "10,000",
    "",
    "",
    judged(`${time(milliseconds)} (${figure(growth)} times that above)`, growth <= TARGETS.growth),
  ]);
}
