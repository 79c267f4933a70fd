import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NEWEST_RELEASE } from "../../../src/core/releases/index.ts";
import { askOracle } from "../oracle.ts";
import { pairOf, simulatedState, type Releases } from "../plans/answers.ts";
import type { KnownEdit } from "./edit.ts";
import { MODULES } from "./module-edits.ts";

type Json = Record<string, unknown>;

const LIGHT: Releases = { terraform: NEWEST_RELEASE, providers: { null: "3.3.0", random: "3.9.0", local: "2.9.0" } };
const AWS: Releases = { terraform: NEWEST_RELEASE, providers: { aws: "6.46.0" } };

/**
 * Plans many cases in one run of Terraform, since starting it is what takes time, and cuts the JSON into a plan for
 * each. The light providers are really applied and refreshed. An aws state comes from whyplan's own apply.
 */
export async function realPlans(
  cases: ReadonlyMap<string, KnownEdit>,
  usesAws: boolean,
  modules?: string,
): Promise<Map<string, Json>> {
  const edits = [...cases.values()];
  const before = new Map([...moduleFiles(modules), ...edits.flatMap((edit) => Object.entries(edit.before))]);
  if (usesAws) before.set("provider.tf", 'provider "aws" {\n  region = "us-east-1"\n}\n');
  const files = new Map([
    ...before,
    ...edits.flatMap(({ after }) => Object.entries(after).map(([path, text]) => [`edited/${path}`, text] as const)),
  ]);
  if (usesAws) files.set("terraform.tfstate", await simulatedState(before, AWS));
  const quietly = (command: string): string => `{ ${command} >log 2>&1 || { cat log; exit 1; }; }`;
  const plan = (flags: readonly string[]): string =>
    `${quietly(`terraform plan -no-color -out=saved ${flags.join(" ")}`)}; terraform show -json saved`;
  const refresh = usesAws ? ["-refresh=false"] : [];
  const shell = [
    ...(usesAws ? [] : [quietly("terraform apply -no-color -auto-approve")]),
    ...edits.flatMap(({ meanwhile }) => meanwhile ?? []),
    "cp -r edited/. .",
    quietly("terraform get"),
    plan([...refresh, ...edits.flatMap(({ flag }) => flag ?? [])]),
  ].join("; ");
  const { status, text } = askOracle({ files, ...(usesAws ? AWS : LIGHT), shell });
  if (status !== 0) throw new Error(text.slice(-3000));
  const whole: unknown = JSON.parse(text);
  return new Map([...cases.keys()].map((name) => [name, partOf(whole, name) as Json]));
}

function moduleFiles(folder: string | undefined): [string, string][] {
  if (folder === undefined) return [];
  return MODULES.flatMap((module) =>
    readdirSync(join(folder, module))
      .filter((file) => file.endsWith(".tf"))
      .map((file): [string, string] => [`modules/${module}/${file}`, readFileSync(join(folder, module, file), "utf8")]),
  );
}

/** The JSON without the entries that are named after another case. */
function partOf(json: unknown, name: string): unknown {
  if (typeof json !== "object" || json === null) return json;
  const isForeign = (text: unknown): boolean => typeof text === "string" && ![name, ""].includes(pairOf(text));
  if (Array.isArray(json))
    return json
      .filter((item: Json | null) => !isForeign(item?.address ?? item?.resource))
      .map((item) => partOf(item, name));
  return Object.fromEntries(
    Object.entries(json).flatMap(([key, entry]) => (isForeign(key) ? [] : [[key, partOf(entry, name)]])),
  );
}
