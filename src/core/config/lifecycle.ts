import type { PathStep } from "../base/index.ts";
import {
  asCode,
  keywordOf,
  traversalsIn,
  type Attribute,
  type Block,
  type Expression,
  type Step,
} from "../syntax/index.ts";
import { decodeActionTrigger } from "./action.ts";
import { decodeConditions } from "./conditions.ts";
import { constantBool, literalText, requireTraversal, staticList, unquoted } from "./constants.ts";
import { layout, readBody } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { IgnoredPath, Lifecycle, ResourceMode } from "./module.ts";
import { parseReference } from "./reference.ts";

const LIFECYCLE = layout(
  {
    create_before_destroy: {},
    prevent_destroy: {},
    ignore_changes: {},
    replace_triggered_by: { needs: "replaceTriggeredBy" },
    enabled: { needs: "enabledArgument" },
  },
  {
    precondition: { needs: "customConditions" },
    postcondition: { needs: "customConditions" },
    action_trigger: { needs: "actionBlocks" },
  },
);

export const NO_LIFECYCLE: Lifecycle = {
  preventDestroy: false,
  ignoreChanges: [],
  replaceTriggeredBy: [],
  preconditions: [],
  postconditions: [],
};

export function decodeLifecycle(
  loading: Loading,
  block: Block | undefined,
  mode: ResourceMode,
  address: string,
): Lifecycle & { readonly enabled?: Attribute } {
  if (!block) return NO_LIFECYCLE;
  if (mode === "data" && !loading.release.does("customConditions")) {
    loading.error("Unsupported lifecycle block", "In this release a data source has no lifecycle.", block.headerRange);
    return NO_LIFECYCLE;
  }
  const content = readBody(loading, block.body, LIFECYCLE);
  for (const { name, nameRange } of content.attributes.values()) {
    if (name !== "enabled" && mode !== "managed") {
      loading.error(`Invalid ${mode} resource lifecycle argument`, `Only a resource block can set ${name}.`, nameRange);
    }
  }
  const triggers = content.blocksOf("action_trigger");
  for (const { headerRange } of mode === "managed" ? [] : triggers) {
    const detail = "Only a resource block can trigger actions.";
    loading.error(`Invalid ${mode} resource lifecycle nested block`, detail, headerRange);
  }
  const lifecycle: Lifecycle = {
    createBeforeDestroy: constantBool(loading, content.value("create_before_destroy")),
    preventDestroy: constantBool(loading, content.value("prevent_destroy")) ?? false,
    ignoreChanges: decodeIgnoreChanges(loading, content.value("ignore_changes")),
    replaceTriggeredBy: staticList(loading, content.value("replace_triggered_by")).map((item) =>
      decodeTrigger(loading, item),
    ),
    preconditions: decodeConditions(loading, content, "precondition"),
    postconditions: decodeConditions(loading, content, "postcondition"),
    actionTriggers: mode === "managed" ? triggers.map((inner) => decodeActionTrigger(loading, inner)) : [],
  };
  for (const type of ["precondition", "postcondition"] as const) {
    const expressions = lifecycle[`${type}s`].flatMap(({ condition, errorMessage }) => [condition, errorMessage]);
    for (const { range } of expressions.filter((expression) => refersTo(expression, address))) {
      loading.error(
        `Invalid reference in ${type}`,
        `${address} cannot name itself. A postcondition can use self.`,
        range,
      );
    }
  }
  return { ...lifecycle, enabled: content.attributes.get("enabled") };
}

function refersTo(expression: Expression, address: string): boolean {
  return traversalsIn(expression)
    .map(parseReference)
    .some((reference) => reference.kind === "resource" && reference.address === address);
}

function decodeIgnoreChanges(loading: Loading, expression: Expression | undefined): Lifecycle["ignoreChanges"] {
  if (expression && keywordOf(expression) === "all") return "all";
  const paths: IgnoredPath[] = [];
  const items = staticList(loading, expression);
  for (const item of items) {
    if (literalText(item) === "*") {
      if (items.length > 1)
        loading.error(
          "Invalid ignore_changes ruleset",
          "Ignore everything, or name attributes, but not both.",
          item.range,
        );
      const detail = "To ignore every argument, write ignore_changes = all.";
      if (loading.release.does("noLegacyQuoting"))
        loading.error("Invalid ignore_changes wildcard", detail, expression?.range);
      return "all";
    }
    const traversal = requireTraversal(loading, unquoted(loading, item, "references"));
    if (traversal) paths.push({ path: [traversal.root, ...traversal.steps.map(pathStep)], traversal });
  }
  return paths;
}

function pathStep(step: Step): PathStep {
  if (step.kind === "attribute") return step.name;
  return step.key.kind === "number" ? Number(step.key.text) : (literalText(step.key) ?? "");
}

function decodeTrigger(loading: Loading, written: Expression): Expression {
  const trigger = asCode(written);
  const reject = (what: string, detail: string): void =>
    loading.error(`Invalid ${what}replace_triggered_by expression`, detail, trigger.range);
  let resources = 0;
  for (const reference of traversalsIn(trigger).map(parseReference)) {
    if (reference.kind === "invalid") {
      loading.add([{ ...reference.diagnostic, range: trigger.range }]);
      return trigger;
    }
    if (reference.kind === "resource") resources++;
    else if (reference.address !== "each.key" && reference.address !== "count.index") {
      const kind = reference.kind === "each" || reference.kind === "count" ? `${reference.kind} ` : "";
      const detail =
        "Only a resource can trigger a replacement. To use another value, keep it in a terraform_data resource.";
      reject(`${kind}reference in `, detail);
    }
  }
  if (resources !== 1) reject("", "Each item must refer to exactly one resource.");
  return trigger;
}
