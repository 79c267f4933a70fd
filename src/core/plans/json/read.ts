import * as v from "valibot";
import { checkLimit, formatPath, type Path } from "../../base/index.ts";
import { releaseId } from "../../releases/index.ts";
import { EMPTY_BLOCK } from "../../schema/index.ts";
import { compareAddresses } from "../../state/index.ts";
import type { References } from "../outline.ts";
import {
  ACTION_REASONS,
  isReplacement,
  type Action,
  type OutputChange,
  type Plan,
  type ResourceChange,
} from "../plan.ts";
import { readAddress } from "../text/address.ts";
import { planDocument, UnreadablePlan } from "./document.ts";
import { arrayIn, leavesIn, objectIn, stringsIn, type JsonObject } from "./loose.ts";
import { readOutline } from "./references.ts";
import { joinedValue, type SecretTest } from "./values.ts";

export interface JsonPlan {
  readonly plan: Plan;
  readonly references: References;
  /** The release that made it: `1.5.7`, `tofu-1.11.5`. */
  readonly release?: string;
  /** Parsed JSON that `readState` takes: the state as the plan saw it, after its refresh. */
  readonly priorState: unknown;
  /** The root variables whose value is not their default, as parsed JSON. */
  readonly variables: JsonObject;
}

const ACTIONS = new Map<string, Action>([
  ...(["no-op", "create", "read", "update", "delete", "forget"] as const).map((action) => [action, action] as const),
  ["delete,create", "delete-then-create"],
  ["create,delete", "create-then-delete"],
  // The old object is only dropped from the state, so nothing is destroyed.
  ["create,forget", "create"],
  ["forget,create", "create"],
]);

const ANY = v.optional(v.unknown());

const CHANGE = v.object({
  actions: v.pipe(
    v.array(v.string()),
    v.check((actions) => ACTIONS.has(actions.join())),
  ),
  before: ANY,
  after: ANY,
  after_unknown: ANY,
  before_sensitive: ANY,
  after_sensitive: ANY,
  replace_paths: v.nullish(v.array(v.array(v.unknown())), []),
  importing: v.nullish(v.object({ id: v.optional(v.string(), "") })),
});

const RESOURCES = v.nullish(
  v.array(
    v.object({
      address: v.pipe(v.string(), v.includes(".")),
      previous_address: v.nullish(v.string()),
      provider_name: v.nullish(v.string()),
      deposed: v.nullish(v.string()),
      action_reason: v.nullish(v.string()),
      change: CHANGE,
    }),
  ),
  [],
);

const PLAN = v.object({
  resource_changes: RESOURCES,
  resource_drift: RESOURCES,
  output_changes: v.nullish(v.record(v.string(), CHANGE), {}),
});

/** Reads what `terraform show -json` prints for a plan, from 0.12 on. Throws `UnreadablePlan` or `LimitExceeded`. */
export function readPlanJson(text: string): JsonPlan {
  const json = planDocument(text);
  checkLimit("realPlanChanges", arrayIn(json.resource_changes).length + arrayIn(json.resource_drift).length);
  const { resource_changes: changes, resource_drift: drift, output_changes: outputs } = checked(json);
  const stored = storedObjects(objectIn(objectIn(objectIn(json.prior_state).values).root_module));
  const tainted = new Set(stored.flatMap((object) => (object.tainted === true ? object.address : [])));
  const declared = objectIn(objectIn(objectIn(json.configuration).root_module).variables);
  const values = Object.entries(objectIn(json.variables)).map(
    ([name, variable]) =>
      ({ name, value: objectIn(variable).value, ...objectIn(declared[name]) }) as JsonObject & { name: string },
  );
  const secrets = values.flatMap(({ value, sensitive }) => (sensitive === true ? leavesIn(value, false) : []));
  const isSecret = secretTest(
    secrets,
    changes.some(({ change }) => change.after_sensitive !== undefined),
  );

  const sidesOf = (
    change: v.InferOutput<typeof CHANGE>,
    sensitive?: true,
  ): Pick<ResourceChange, "before" | "after"> => {
    const after = joinedValue(change.after, change.after_unknown, sensitive ?? change.after_sensitive, isSecret);
    const isSame = change.actions[0] === "no-op";
    return {
      before: isSame ? after : joinedValue(change.before, false, sensitive ?? change.before_sensitive, isSecret),
      after,
    };
  };
  const resourceOf = (entry: (typeof changes)[number]): ResourceChange => {
    const { address, change, previous_address: previous } = entry;
    const instance = readAddress(address);
    const action = ACTIONS.get(change.actions.join())!;
    const stated = ACTION_REASONS.find((reason) => reason === entry.action_reason);
    return {
      address,
      instance,
      provider:
        entry.provider_name?.replace(/^registry\.(?:terraform\.io|opentofu\.org)\/(?:-\/)?/, "") ??
        instance.type.split("_")[0]!,
      schema: EMPTY_BLOCK,
      action,
      reason: stated ?? (isReplacement(action) && tainted.has(address) ? "replace_because_tainted" : undefined),
      ...sidesOf(change),
      replacePaths: change.replace_paths.map(pathOf),
      movedFrom: previous && previous !== address ? previous : undefined,
      importId: change.importing?.id,
      deposed: entry.deposed ?? undefined,
    };
  };
  const planned = objectIn(objectIn(json.planned_values).outputs);
  const outputOf = ([name, change]: [string, v.InferOutput<typeof CHANGE>]): OutputChange => ({
    name,
    action: (["no-op", "create", "delete"] as const).find((action) => action === change.actions.join()) ?? "update",
    ...sidesOf(change, objectIn(planned[name]).sensitive === true || undefined),
  });

  const isTofu = changes.some(({ provider_name: name }) => name?.startsWith("registry.opentofu.org/"));
  const version = typeof json.terraform_version === "string" ? json.terraform_version : "";
  return {
    plan: {
      readFrom: "json",
      resources: changes.map(resourceOf).toSorted((a, b) => compareAddresses(a.instance, b.instance)),
      drift: drift.map(resourceOf).filter(({ action }) => action !== "no-op"),
      outputs: Object.entries(outputs).map(outputOf),
      // The key came with format 1.1, and is left out when there is nothing to list.
      relevantAttributes:
        /^(?:0\.|1\.0$)/.test(String(json.format_version)) && !json.relevant_attributes
          ? undefined
          : arrayIn(json.relevant_attributes)
              .map(objectIn)
              .map(({ resource, attribute }) => ({ resource: String(resource), path: pathOf(arrayIn(attribute)) })),
      diagnostics: [],
      failedIn: json.errored === true ? "plan" : undefined,
    },
    references: {
      root: readOutline(json),
      dependencies: new Map(stored.map(({ address, depends_on: names }) => [String(address), stringsIn(names)])),
    },
    release: releaseId(isTofu ? `tofu-${version}` : version),
    priorState: json.prior_state,
    variables: Object.fromEntries(
      values.flatMap(({ name, value, default: usual }) =>
        JSON.stringify(value) === JSON.stringify(usual) ? [] : [[name, value]],
      ),
    ),
  };
}

function checked(json: JsonObject): v.InferOutput<typeof PLAN> {
  const result = v.safeParse(PLAN, json, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], input }] = result.issues;
  const place = formatPath(path.map(({ key }) => key as string | number));
  throw new UnreadablePlan(
    `The plan's JSON is damaged: ${place} ${input === undefined ? "is missing" : "is not as Terraform writes it"}.`,
  );
}

function pathOf(steps: readonly unknown[]): Path {
  return steps.filter((step) => typeof step === "string" || typeof step === "number");
}

function storedObjects(module: JsonObject, depth: number = 0): JsonObject[] {
  checkLimit("moduleDepth", depth);
  const children = arrayIn(module.child_modules).flatMap((child) => storedObjects(objectIn(child), depth + 1));
  return [...arrayIn(module.resources).map(objectIn), ...children];
}

const SECRET_NAME =
  /(?:password|passphrase|secret|token|credentials?|private_key(?:_\w+)?|(?:secret|access|api)_key|connection_string|secret_string|^result)$/i;

/** Shorter values, such as `true` or `admin`, are too common to be taken for a copy of a secret. */
const SHORTEST_SECRET = 6;
const MOST_SECRETS_SOUGHT = 100;

/** A provider may copy a sensitive variable to where nothing flags it. Before 0.15 nothing is flagged, so names count. */
function secretTest(values: readonly string[], hasFlags: boolean): SecretTest | undefined {
  const secrets = new Set(values.filter(({ length }) => length >= SHORTEST_SECRET));
  const sought = [...secrets].slice(0, MOST_SECRETS_SOUGHT);
  if (hasFlags && secrets.size === 0) return undefined;
  return (text, name) =>
    secrets.has(text) ||
    sought.some((secret) => text.includes(secret)) ||
    (!hasFlags && text !== "" && SECRET_NAME.test(name));
}
