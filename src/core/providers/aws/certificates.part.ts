import { compareText } from "../../base/index.ts";
import { documented, recorded } from "../../releases/index.ts";
import { objectValue, setValue, STRING } from "../../values/index.ts";
import { get, isZero, itemsOf, textsOf } from "../access.ts";
import type { ResourceDiff, TypeRules, Exchange, Model } from "../model.ts";
import type { CloudSettings } from "../provider.ts";
import { fieldText } from "../rules/datum.ts";

const NAMES = "subject_alternative_names";
const OPTIONS = "domain_validation_options";
const types = ["aws_acm_certificate"];

function namesChanged(diff: ResourceDiff): boolean {
  return diff.changed("domain_name") || diff.changed(NAMES);
}

/** One option for each name is planned, so that `for_each` can go over them before the certificate exists. */
function planOptions(diff: ResourceDiff): void {
  const method = diff.after("validation_method");
  if (method.kind !== "string" || method.value !== "DNS" || !namesChanged(diff)) return;
  const names = [diff.after("domain_name"), ...itemsOf(diff.after(NAMES))];
  diff.set(OPTIONS, setValue(names.map((name) => objectValue([["domain_name", name]]))));
}

function planOwnName(diff: ResourceDiff): void {
  const name = diff.after("domain_name");
  if (namesChanged(diff) && !isZero(get(diff.config, "domain_name")))
    diff.set(NAMES, setValue([name, ...itemsOf(diff.after(NAMES))], STRING));
}

function inApiOrder(names: readonly string[], order: CloudSettings["apiOrder"] = "shuffled"): readonly string[] {
  if (order === "shuffled") return [...names.slice(1), ...names.slice(0, 1)];
  if (order === "sorted") return names.toSorted(compareText);
  return order === "reversed" ? names.toReversed() : names;
}

/** The API lists the certificate's own name first, and the others in an order of its own. */
function issue(exchange: Exchange, era: "list" | "set" | "set with own name"): void {
  const own = exchange.text("domain_name");
  if (!exchange.creating || !own) return;
  const sent = textsOf(exchange.sent(NAMES));
  const others = inApiOrder(
    sent.filter((name) => name !== own),
    exchange.setup.cloud.apiOrder,
  );
  if (era === "set with own name") {
    exchange.answer(NAMES, [own, ...others]);
  } else if (sent.includes(own)) {
    const text = `When it reads the names back, the provider leaves out ${own}, because it is the domain_name.`;
    exchange.answer(NAMES, others, { effect: "rewritten", text, fixedIn: "4.12.0" });
  } else {
    const text =
      "The API keeps no order among the names, and the provider saves them in the order in which they come back.";
    const reordered = era === "list" && others.join() !== sent.join();
    exchange.answer(NAMES, others, reordered ? { effect: "reordered", text, fixedIn: "3.0.0" } : undefined);
  }
  const option = (name: string): unknown => {
    const host = name.replace(/^\*\./, "");
    return {
      domain_name: name,
      resource_record_name: `_${exchange.chance(host, 32)}.${host}.`,
      resource_record_type: "CNAME",
      resource_record_value: `_${exchange.chance(`value ${host}`, 32)}.acm-validations.aws.`,
    };
  };
  exchange.answer(OPTIONS, exchange.text("validation_method") === "DNS" ? [own, ...others].map(option) : []);
  exchange.fill({ status: "PENDING_VALIDATION", validation_emails: [] });
}

const CERTIFICATES: readonly TypeRules[] = [
  {
    types: ["aws_lightsail_certificate", "aws_lightsail_lb_certificate"],
    evidence: recorded("aws 6.46.0"),
    customizeDiff: planOwnName,
    computes: [NAMES],
  },
  {
    types,
    until: "3.0.0",
    evidence: documented("pulumi-aws #1022 and aws #8531"),
    apply: (exchange) => issue(exchange, "list"),
  },
  {
    types,
    from: "3.0.0",
    evidence: recorded("aws 3.35.0 and 6.46.0"),
    fields: { [OPTIONS]: { hash: (option) => fieldText(option, "domain_name") } },
    customizeDiff: planOptions,
    computes: [OPTIONS],
  },
  {
    types,
    from: "3.0.0",
    until: "4.12.0",
    evidence: recorded("aws 3.0.0, 3.55.0 and 4.0.0"),
    apply: (exchange) => issue(exchange, "set"),
  },
  {
    types,
    from: "4.12.0",
    evidence: documented("aws #20073"),
    customizeDiff: planOwnName,
    computes: [NAMES],
    apply: (exchange) => issue(exchange, "set with own name"),
  },
];

export const MODEL: Model = { entries: CERTIFICATES };
