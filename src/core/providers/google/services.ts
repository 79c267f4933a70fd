import { recalled, recorded } from "../../releases/index.ts";
import { stringValue } from "../../values/index.ts";
import { textOf } from "../access.ts";
import type { ResourceDiff, TypeRules, Exchange, Suppress } from "../model.ts";
import { fromProvider } from "../setting.ts";

/** An account's address follows from its name, so that grants to it can be planned at once. */
function planAccountAddress(diff: ResourceDiff): void {
  const [account, project] = [textOf(diff.after("account_id")), textOf(diff.after("project"))];
  if (!diff.creating || !account || !project) return;
  const email = `${account}@${project}.iam.gserviceaccount.com`;
  for (const [name, text] of Object.entries({ email, member: `serviceAccount:${email}` }))
    diff.set(name, fromProvider(stringValue(text), diff.work.site.address));
}

/** The API leaves this key out of its answers while it has the usual value. */
const missingVersion: Suppress = (old, next, { key }) =>
  key === "%" ? Number(old) + 1 === Number(next) : key === "x-goog-version" && old === "";

/** Configurations decode the key, which is a JSON file in Base64. */
function issueKey(exchange: Exchange): void {
  const file = JSON.stringify({ type: "service_account", private_key_id: exchange.chance("key", 40) });
  exchange.fill({ private_key: btoa(file) });
}

const evidence = recorded("google 7.33.0");

export const SERVICES: readonly TypeRules[] = [
  { types: ["google_service_account_key"], evidence: recalled("the provider's documentation"), apply: issueKey },
  {
    types: ["google_service_account"],
    from: "6.13.0",
    evidence,
    customizeDiff: planAccountAddress,
    computes: ["email", "member"],
  },
  {
    types: ["google_pubsub_subscription"],
    evidence,
    fields: { "push_config.attributes": { suppress: missingVersion } },
  },
];
