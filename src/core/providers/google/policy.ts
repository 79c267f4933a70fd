import CRC32 from "crc-32";
import { compareText, groupBy } from "../../base/index.ts";
import { recorded } from "../../releases/index.ts";
import type { Value } from "../../values/index.ts";
import { get, itemsOf, textOf, textsOf } from "../access.ts";
import type { DataRead, TypeRules } from "../model.ts";
import { goJson } from "../rules/json.ts";

/** Go's API client leaves out whatever is empty. */
function filled(fields: Readonly<Record<string, string | readonly unknown[] | object>>): object {
  return Object.fromEntries(Object.entries(fields).filter(([, field]) => Object.keys(field).length > 0));
}

function conditionOf(binding: Value): string[] {
  return ["expression", "title", "description"].map((name) => textOf(get(binding, "condition", 0, name)));
}

/** Bindings of one role under one condition are merged, and all is sorted, as the API would return it. */
function readPolicy({ config }: DataRead): Record<string, unknown> {
  const keyOf = (binding: Value): string => [textOf(get(binding, "role")), ...conditionOf(binding)].join("\0");
  const groups = [...groupBy(itemsOf(get(config, "binding")), keyOf)].sort(([a], [b]) => compareText(a, b));
  const bindings = groups.map(([, group]) => {
    const [expression = "", title = "", description = ""] = conditionOf(group[0]!);
    const members = [...new Set(group.flatMap((binding) => textsOf(get(binding, "members"))))].sort(compareText);
    return filled({
      role: textOf(get(group[0]!, "role")),
      members,
      condition: filled({ expression, title, description }),
    });
  });
  const auditConfigs = itemsOf(get(config, "audit_config")).map((audit) => ({
    service: textOf(get(audit, "service")),
    auditLogConfigs: itemsOf(get(audit, "audit_log_configs")).map((log) =>
      filled({ logType: textOf(get(log, "log_type")), exemptedMembers: textsOf(get(log, "exempted_members")) }),
    ),
  }));
  const policy = goJson(filled({ bindings, auditConfigs }));
  return { policy_data: policy, id: String(CRC32.str(policy) >>> 0) };
}

export const POLICY: TypeRules = {
  types: ["data.google_iam_policy"],
  evidence: recorded("google 7.33.0"),
  read: readPolicy,
};
