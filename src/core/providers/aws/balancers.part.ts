import { documented, guessedFrom, recorded } from "../../releases/index.ts";
import { textsOf } from "../access.ts";
import { hashCode } from "../legacy/hash.ts";
import type { Datum, ResourceDiff, TypeRules, Exchange, FieldRules, Model } from "../model.ts";
import { dashed, fieldText } from "../rules/datum.ts";

/** Each kind of action has a block of its own, and the blocks of the other kinds are ignored. */
function actionRules(action: string): Record<string, FieldRules> {
  const only = (type: string): FieldRules => ({
    suppress: (_, __, { sibling }) => sibling("type").toLowerCase() !== type,
  });
  const kinds = ["authenticate-cognito", "authenticate-oidc", "fixed-response", "jwt-validation", "redirect"];
  return {
    ...Object.fromEntries(kinds.map((kind) => [`${action}.${kind.replace("-", "_")}`, only(kind)])),
    [`${action}.target_group_arn`]: only("forward"),
    // The API answers with both ways of naming one target group.
    [`${action}.forward`]: {
      suppress: (_, __, { sibling, unset }) =>
        sibling("type").toLowerCase() !== "forward" || (unset && sibling("target_group_arn") !== ""),
    },
  };
}

const CONDITIONS = ["host_header", "http_header", "http_request_method", "path_pattern", "query_string", "source_ip"];

/** The old `field` and `values` hash like the block that replaced them, and count only where that is missing. */
function conditionText(condition: Datum): string {
  const valuesOf = (holder: Datum | undefined): string =>
    dashed(...[...(holder?.parts.get("values")?.parts.values() ?? [])].map(({ text }) => text));
  let [field, text] = ["", ""];
  for (const name of CONDITIONS) {
    const [kind, blocks] = [name.replaceAll("_", "-"), [...(condition.parts.get(name)?.parts.values() ?? [])]];
    if (blocks.length === 0 && fieldText(condition, "field") !== kind) continue;
    field = kind;
    if (name === "http_header" && blocks[0]) text += `${fieldText(blocks[0], "http_header_name")}:`;
    text +=
      name === "query_string"
        ? dashed(...blocks.map((pair) => hashCode(pairText(pair))))
        : valuesOf(blocks[0] ?? condition);
  }
  return `${field}-${text}`;
}

function pairText(pair: Datum): string {
  return `${fieldText(pair, "key")}-${fieldText(pair, "value")}`;
}

const BALANCER_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  lbListenerRuleConditionSetHash: { hash: conditionText },
  lbListenerRuleConditionQueryStringHash: { hash: pairText },
};

/** This API takes a real list, and counts a joined element as one subnet. */
function refuseJoinedSubnets(exchange: Exchange): void {
  const [only, ...others] = textsOf(exchange.sent("subnets"));
  if (!only?.includes(",") || others.length > 0) return;
  exchange.fail(
    "Error creating Application Load Balancer: ValidationError: At least two subnets in two different Availability Zones must be specified",
    false,
  );
}

/** A classic balancer can move between subnets, as long as it keeps one. */
function replaceForOtherSubnets(diff: ResourceDiff): void {
  const [before, after] = [new Set(textsOf(diff.before("subnets"))), textsOf(diff.after("subnets"))];
  if (before.size > 0 && after.length > 0 && !after.some((subnet) => before.has(subnet))) diff.replace(["subnets"]);
}

const SEEN = recorded("aws 2.70.0, 3.55.0 and 6.46.0");

const BALANCERS: readonly TypeRules[] = [
  { types: ["aws_lb_listener", "aws_alb_listener"], evidence: SEEN, fields: actionRules("default_action") },
  { types: ["aws_lb_listener_rule", "aws_alb_listener_rule"], evidence: SEEN, fields: actionRules("action") },
  {
    types: ["aws_elb"],
    from: "5.0.0",
    evidence: guessedFrom("aws 6.46.0"),
    fields: { subnets: { replaces: false } },
    customizeDiff: replaceForOtherSubnets,
  },
  {
    types: ["aws_lb", "aws_alb"],
    evidence: documented("an error reported with Terraform 0.9.1"),
    apply: refuseJoinedSubnets,
  },
];

export const MODEL: Model = { functions: BALANCER_FUNCTIONS, entries: BALANCERS };
