import { recorded } from "../../releases/index.ts";
import { get, isZero, textOf } from "../access.ts";
import type { ResourceDiff, Model, CloudObject } from "../model.ts";
import { asList, goJson, isJsonObject, readJson } from "../rules/json.ts";
import { sameBy } from "../rules/text.ts";
import { fromProvider, setting } from "../setting.ts";
import { LABELS } from "./labels.ts";
import { POLICY } from "./policy.ts";
import { SERVICES } from "./services.ts";
import { TABLE_FUNCTIONS, TABLES } from "./tables.ts";

/** Unlike other computed arguments, it goes back to the provider's policy when it is removed. */
function planDeletionPolicy(diff: ResourceDiff): void {
  const filled = diff.schema.block.attributes.get("deletion_policy")?.filled;
  if (filled?.kind !== "constant" || get(diff.config, "deletion_policy").kind !== "null") return;
  const chosen = setting(diff.setup, "deletion_policy");
  diff.set("deletion_policy", fromProvider(isZero(chosen) ? filled.value : chosen, diff.work.site.address));
}

/** An IAM policy is who has which role under which condition, and what is audited. */
function grantsIn(text: string): string {
  const policy = readJson(text);
  if (!isJsonObject(policy)) return text;
  const grants = asList(policy.bindings)
    .filter(isJsonObject)
    .flatMap(({ role, members, condition }) =>
      asList(members).map((member) => goJson([role, condition, String(member).toLowerCase()])),
    );
  return goJson([[...new Set(grants)].sort(), asList(policy.auditConfigs).map(goJson).sort()]);
}

function invent(name: string, subject: CloudObject): string | undefined {
  const chosen = (argument: string): string => subject.text(argument) || textOf(setting(subject.setup, argument));
  const project = chosen("project") || "example-project";
  if (name === "project") return project;
  if (name === "region" || name === "zone") return chosen(name) || (name === "zone" ? "us-central1-a" : "us-central1");
  const path = `projects/${project}/${subject.type.split("_").at(-1)}s/${subject.text("name") ?? subject.chance("id", 8)}`;
  if (name === "id") return path;
  return name === "self_link" ? `https://www.googleapis.com/${subject.type.split("_")[1]}/v1/${path}` : undefined;
}

export const MODEL: Model = {
  wordingFrom: { terse: "3.40.0", titled: "3.80.0", quoted: "5.21.0" },
  functions: { jsonPolicyDiffSuppress: { suppress: sameBy(grantsIn) }, ...TABLE_FUNCTIONS },
  entries: [
    ...LABELS,
    ...SERVICES,
    POLICY,
    TABLES,
    { types: ["*"], evidence: recorded("google 7.33.0"), customizeDiff: planDeletionPolicy },
  ],
  invent,
};
