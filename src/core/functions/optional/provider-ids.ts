import { goQuote } from "../../base/index.ts";
import {
  mapType,
  mapValue,
  objectType,
  objectValue,
  STRING,
  stringValue,
  type StringValue,
  type Type,
} from "../../values/index.ts";
import { builtin, param, refuse, type Builtin, type Family } from "../builtin.ts";

/** A function of google's that takes the first match of a pattern out of its argument. */
function partOf(parameter: string, pattern: RegExp, form: string): Builtin {
  return builtin<[StringValue]>({
    params: [param(parameter, STRING)],
    returns: STRING,
    maybeNull: true,
    run: ([{ value }]) => stringValue(pattern.exec(value)?.[1] ?? refuse(`${goQuote(value)} does not hold ${form}`, 0)),
  });
}

export const GOOGLE: Family = {
  ...Object.fromEntries(
    ["location", "project", "region", "zone"].map((name) => [
      `provider::google::${name}_from_id`,
      partOf("id", new RegExp(`${name}s/([^/]+)/`), `${name}s/NAME/`),
    ]),
  ),
  "provider::google::name_from_id": partOf("id", /\/([^/]+)$/, "a name after a slash"),
  "provider::google::region_from_zone": partOf("zone", /^(.+)-.$/, "a region and a zone's letter"),
};

const TEXTS =
  "full_resource_type resource_group_name resource_name resource_provider resource_scope resource_type subscription_id";
const RESOURCE_ID = objectType(
  new Map(
    ["parent_resources", ...TEXTS.split(" ")]
      .sort()
      .map((name): [string, Type] => [name, name === "parent_resources" ? mapType(STRING) : STRING]),
  ),
);

/** The keys that every Azure id has in common, as the API spells them. */
function normalised(id: string): string {
  const steps = id.split("/");
  if (steps[0] !== "" || steps.length % 2 === 0 || steps.includes("", 1))
    refuse(`${goQuote(id)} is not an Azure resource id`, 0);
  const common = ["subscriptions", "resourceGroups", "providers"];
  return steps
    .map((step, at) => (at % 2 === 1 && common.find((key) => key.toLowerCase() === step.toLowerCase())) || step)
    .join("/");
}

export const AZURERM: Family = {
  "provider::azurerm::normalise_resource_id": builtin<[StringValue]>({
    params: [param("id", STRING)],
    returns: STRING,
    maybeNull: true,
    run([id], { work, origin }) {
      const text =
        "azurerm also corrects the case of the namespace and the types in an id, and here they stay as they are.";
      work.assume({ id: "normalise_resource_id", text, range: origin.range });
      return stringValue(normalised(id.value));
    },
  }),
  "provider::azurerm::parse_resource_id": builtin<[StringValue]>({
    params: [param("id", STRING)],
    returns: RESOURCE_ID,
    maybeNull: true,
    run([id]) {
      const [, above = "", namespace = "", below] = /^(.*)\/providers\/([^/]+)(.*)$/.exec(normalised(id.value)) ?? [];
      const isScoped = above.includes("/providers/");
      const path = below === undefined ? normalised(id.value) : isScoped ? "" : above;
      const pairs = Array.from(
        (below ?? path).matchAll(/\/([^/]+)\/([^/]+)/g),
        ([, type, name]) => [type!, name!] as const,
      );
      const [type, name] = pairs.at(-1) ?? refuse(`${goQuote(id.value)} names no resource`, 0);
      const own = below === undefined ? [] : pairs;
      const texts = {
        full_resource_type: [namespace, ...own.slice(0, -1).map(([parent]) => parent), type].join("/"),
        resource_group_name: /\/resourceGroups\/([^/]+)/.exec(path)?.[1] ?? "",
        resource_name: own.length > 0 ? name : "",
        resource_provider: namespace,
        resource_scope: isScoped ? above : "",
        resource_type: type,
        subscription_id: /^\/subscriptions\/([^/]+)/.exec(path)?.[1] ?? "",
      };
      const parents = mapValue(
        own.slice(0, -1).map(([parent, called]) => [parent, stringValue(called)]),
        STRING,
      );
      return objectValue([
        ["parent_resources", parents],
        ...Object.entries(texts).map(([key, text]) => [key, stringValue(text)] as const),
      ]);
    },
  }),
};
