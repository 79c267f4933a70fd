import { documented } from "../../releases/index.ts";
import { textsOf } from "../access.ts";
import type { Draft, Entry, Exchange, FieldRules } from "../model.ts";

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
function replaceForOtherSubnets(draft: Draft): void {
  const [before, after] = [new Set(textsOf(draft.before("subnets"))), textsOf(draft.after("subnets"))];
  if (before.size > 0 && after.length > 0 && !after.some((subnet) => before.has(subnet))) draft.replace(["subnets"]);
}

const SOURCE = documented("the provider's source");

export const BALANCERS: readonly Entry[] = [
  { types: ["aws_lb_listener", "aws_alb_listener"], evidence: SOURCE, fields: actionRules("default_action") },
  { types: ["aws_lb_listener_rule", "aws_alb_listener_rule"], evidence: SOURCE, fields: actionRules("action") },
  {
    types: ["aws_elb"],
    from: "5.0.0",
    evidence: SOURCE,
    fields: { subnets: { replaces: false } },
    plan: replaceForOtherSubnets,
  },
  {
    types: ["aws_lb", "aws_alb"],
    evidence: documented("an error reported with Terraform 0.9.1"),
    apply: refuseJoinedSubnets,
  },
];
