import { compareText } from "../../base/index.ts";
import { guessedFrom, recorded } from "../../releases/index.ts";
import type { Datum, TypeRules, FieldRules, Model, Suppress } from "../model.ts";
import { dashed, fieldText, hashOf } from "../rules/datum.ts";
import { asList, goJson, isJsonObject, mapJson, readJson, type JsonObject } from "../rules/json.ts";

/** Maps whose keys are the user's own. */
const FREE_MAPS = new Set(["dockerLabels", "options"]);

/** Keys that are often written in another case. Of the others, only the first letter is put right. */
const SPELLINGS = new Map(
  "containerPort dependsOn entryPoint healthCheck hostname hostPort logConfiguration mountPoints portMappings valueFrom"
    .split(" ")
    .map((name) => [name.toLowerCase(), name]),
);

function apiName(name: string): string {
  return SPELLINGS.get(name.toLowerCase()) ?? name.charAt(0).toLowerCase() + name.slice(1);
}

/** The provider reads definitions into the API's structures, which take any case in a key and have no nulls. */
function asApiHasIt(json: unknown, key: string = ""): unknown {
  if (Array.isArray(json)) {
    const items = json.map((item) => asApiHasIt(item));
    return key === "environment" || key === "secrets" ? byName(items) : items;
  }
  if (!isJsonObject(json) || FREE_MAPS.has(key)) return json ?? undefined;
  const fields = Object.entries(json).map(([name, value]) => [apiName(name), value] as const);
  return mapJson(Object.fromEntries(fields), asApiHasIt);
}

function byName(items: readonly unknown[]): unknown[] {
  const nameOf = (item: unknown): string => (isJsonObject(item) && typeof item.name === "string" ? item.name : "");
  return items.toSorted((a, b) => compareText(nameOf(a), nameOf(b)));
}

/** With the values that the API fills in, so that a definition equals what is read back from it. */
function withApiDefaults(container: JsonObject, awsvpc: boolean): JsonObject {
  const portMappings = asList(container.portMappings)
    .filter(isJsonObject)
    .map((port) => ({
      ...port,
      protocol: port.protocol || "tcp",
      hostPort: port.hostPort || (awsvpc ? port.containerPort : 0),
    }));
  const healthCheck = isJsonObject(container.healthCheck)
    ? { interval: 30, retries: 3, timeout: 5, ...container.healthCheck }
    : undefined;
  return mapJson(
    { essential: true, ...container, cpu: container.cpu || undefined, portMappings, healthCheck },
    (value) => (Array.isArray(value) && value.length === 0 ? undefined : value),
  );
}

const sameContainers: Suppress = (old, next, { top }) => {
  const meaning = (text: string): string => {
    const containers = byName(asList(asApiHasIt(readJson(text))));
    return goJson(
      containers.filter(isJsonObject).map((container) => withApiDefaults(container, top("network_mode") === "awsvpc")),
    );
  };
  return old !== "" && meaning(old) === meaning(next);
};

function rewriting(order: (containers: readonly unknown[]) => readonly unknown[]): (text: string) => string {
  return (text) => {
    const json = readJson(text);
    return Array.isArray(json) ? goJson(order(asList(asApiHasIt(json)))) : text;
  };
}

/** The API's structures can no longer tell a `cpu` of 0 from none. */
function withoutZeroCpu(containers: readonly unknown[]): unknown[] {
  return byName(containers).map((one) =>
    isJsonObject(one) ? mapJson(one, (value, key) => (key === "cpu" && value === 0 ? undefined : value)) : one,
  );
}

/** A daemon has other defaults than the schema's. */
function unlessDaemon(usual: string): FieldRules {
  return { suppress: (_, next, { top }) => next === usual && top("scheduling_strategy") === "DAEMON" };
}

function balancerText(balancer: Datum): string {
  const group = fieldText(balancer, "target_group_arn");
  return hashOf("elb_name container_name container_port")(balancer) + (group && dashed(group));
}

const types = ["aws_ecs_task_definition"];

const CONTAINERS: readonly TypeRules[] = [
  {
    types: ["aws_ecs_service"],
    evidence: recorded("aws 2.70.0, 3.55.0 and 6.46.0"),
    fields: {
      deployment_maximum_percent: unlessDaemon("200"),
      deployment_minimum_healthy_percent: unlessDaemon("100"),
    },
  },
  { types, evidence: recorded("aws 6.46.0"), fields: { container_definitions: { suppress: sameContainers } } },
  {
    types,
    from: "2.68.0",
    evidence: guessedFrom("aws 2.70.0"),
    fields: { container_definitions: { normalise: rewriting((containers) => containers) } },
  },
  {
    types,
    from: "5.42.0",
    evidence: guessedFrom("aws 6.46.0"),
    fields: { container_definitions: { normalise: rewriting(byName) } },
  },
  {
    types,
    from: "5.59.0",
    evidence: guessedFrom("aws 6.46.0"),
    fields: { container_definitions: { normalise: rewriting(withoutZeroCpu) } },
  },
];

export const MODEL: Model = {
  functions: { resourceAwsEcsLoadBalancerHash: { hash: balancerText } },
  entries: CONTAINERS,
};
