import type { Random } from "../../differential/random.ts";

/** Values as people write them, chosen by the argument's name. Nothing here comes from the harvest. */

const ACCOUNT = "210987654321";
const UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";

const AZURE_GROUP = `/subscriptions/${UUID}/resourceGroups/shop`;

const POLICY = JSON.stringify(
  { Version: "2012-10-17", Statement: [{ Effect: "Allow", Action: ["s3:GetObject"], Resource: "*" }] },
  null,
  2,
);

/** The first pattern that fits the name gives the text. `N` stands for a digit that tells values apart. */
const BY_NAME: readonly (readonly [RegExp, string])[] = [
  [/role(_arn)?$/, `arn:aws:iam::${ACCOUNT}:role/service-N`],
  [/kms.*(arn|id)$/, `arn:aws:kms:eu-west-1:${ACCOUNT}:key/${UUID.slice(0, -1)}N`],
  [/arns?$/, `arn:aws:sns:eu-west-1:${ACCOUNT}:alerts-N`],
  [/account(_id)?s?$/, `${ACCOUNT.slice(0, -1)}N`],
  [/(tenant|client|object|principal|subscription)_id$/, `${UUID.slice(0, -1)}N`],
  [/^deletion_policy$/, "ABANDON"],
  [/^policy_data$/, '{"bindings": [{"role": "roles/viewer", "members": ["user:teamN@example.com"]}]}'],
  [/(policy|policy_document)$/, POLICY.replace("GetObject", "GetObjectN")],
  [/(json|definition|schema|document|settings)$/, '{ "size": N, "kind": "basic" }'],
  [/ipv6.*cidr/, "2001:db8:N::/56"],
  [/cidr|address_(prefix|space)|ip_ranges?$/, "10.N.0.0/16"],
  [/ip(_address)?(es|s)?$/, "10.0.0.N"],
  [/subnet(_id)?s?$/, "subnet-0abc123N"],
  [/security_group(_id)?s?$/, "sg-0abc123N"],
  [/email/, "teamN@example.com"],
  [/(url|uri|endpoint)s?$/, "https://serviceN.example.com/path"],
  [/(domain|host)(_?name)?s?$|fqdn/, "appN.example.com"],
  [/(time|date)$/, "2031-03-0NT10:00:00Z"],
  [/(duration|ttl|timeout|interval|period)$/, "N00s"],
  [/password|secret/, "Corr3ct-Horse-N!"],
  [/description|comment|display_name/, "Made for team N"],
];

const PLACES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  aws: { region: "eu-west-2" },
  google: { region: "us-east4", location: "us-east4", zone: "us-east4-b", project: "billing-demo" },
  azurerm: { location: "West Europe" },
};

export function textFor(provider: string, name: string, random: Random): string {
  const usual = PLACES[provider]?.[name] ?? BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  const word = random.pick(["orders", "billing", "search", "media"]);
  return (usual ?? `${word}${random.pick(["-", ""])}N`).replace(/N(?![a-z])/, String(random.between(1, 9)));
}

/** What is tried when the provider refuses a text and does not say what it wants. */
export const OTHER_TEXTS: readonly string[] = [
  "orders7",
  "Orders_7",
  "ORDERS",
  "7",
  "true",
  UUID,
  ACCOUNT,
  `arn:aws:iam::${ACCOUNT}:role/service`,
  '{ "size": 7 }',
  "[]",
  "https://service.example.com/",
  "app.example.com",
  "10.7.0.0/16",
  "10.0.0.7",
  "/orders/",
  "2031-03-07T10:00:00Z",
  "PT15M",
  "P7D",
  "03:00",
  "700s",
  "1.7.0",
  "b3JkZXJz",
  "UTC",
  "eu-west-2",
  "projects/billing-demo/locations/us-east4/things/orders",
  "https://shop.vault.azure.net/keys/orders/fdf067c93bbb4b22bff4d8b7a9a56217",
  "https://shop.vault.azure.net/secrets/orders",
  "2031-03-01T00:00:00Z",
];

export const OTHER_NUMBERS: readonly number[] = [1, 2, 10, 30, 100, 300, 1024, 3600];

/** For the parsers that do not show the form that they want. */
const AZURE_IDS = [
  "Microsoft.Storage/storageAccounts/orders",
  "Microsoft.Synapse/workspaces/orders",
  "Microsoft.Devices/iotHubs/orders",
  "Microsoft.AppPlatform/spring/orders",
  "Microsoft.AppPlatform/spring/orders/apps/web",
  "Microsoft.ApiManagement/service/orders",
  "Microsoft.Cdn/profiles/orders",
].map((resource) => `${AZURE_GROUP}/providers/${resource}`);

/** The values that an error message offers. */
export function offeredIn(message: string): string[] {
  const example = /^\s*> (\/\S+)/m.exec(message)?.[1] ?? /(\/subscriptions\/[^\s"]+)/.exec(message)?.[1];
  if (example) return [example.replaceAll(/\{subscriptionId\}/g, UUID).replaceAll(/\{\w+\}/g, "orders")];
  if (message.includes("parse Azure ID") || message.includes("parsing Azure ID")) return AZURE_IDS;
  const list =
    /(?:one of|valid values|allowed values|possible values)[^[\n]{0,20}\[([^\]]+)\]/i.exec(message)?.[1] ?? "";
  const quoted = [...list.matchAll(/"\\?"?([^"\\]*)\\?"?"/g)].map(([, text]) => text!);
  return (quoted.length > 0 ? quoted : list.split(/[ ,]+/)).filter(Boolean);
}

/** The same text with its last digit changed, or with one added. */
export function variantOf(text: string): string {
  const changed = text.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) % 9) + 1));
  return changed === text ? `${text}2` : changed;
}
