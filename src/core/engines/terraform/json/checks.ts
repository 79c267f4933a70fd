import { compareText } from "../../../base/index.ts";
import { formatKey } from "../../../state/index.ts";
import type { Node } from "../graph/node.ts";
import type { CheckStatus, Walk } from "../walk/walk.ts";

/** The `checks` of a JSON plan: how the conditions of each resource, output, variable and check block came out. */
export function checksJson(walk: Walk): unknown[] {
  const checked = walk.project.graph.modules.flatMap(({ nodes }) =>
    nodes.flatMap((node) => {
      const { count, address } = conditionsOf(node) ?? {};
      return count ? { node, count, address, shown: node.in.prefix + node.address } : [];
    }),
  );
  return checked
    .sort((a, b) => compareText(a.shown, b.shown))
    .map(({ node, count, address, shown }) => {
      const instances = instancesJson(walk, node, count);
      const { targeting, input } = walk.project;
      const isReached = !input.options.destroy && (targeting?.keeps(node) ?? true);
      return {
        address: { ...address, module: node.in.prefix.slice(0, -1) || undefined, to_display: shown },
        status: isReached ? worstOf(instances.map(({ status }) => status)) : "unknown",
        instances: isReached && instances.length > 0 ? instances : undefined,
      };
    });
}

function conditionsOf(node: Node): { count: number; address: object } | undefined {
  if (node.kind === "variable")
    return { count: node.variable.validations.length, address: { kind: "var", name: node.variable.name } };
  if (node.kind === "check")
    return { count: node.check.asserts.length, address: { kind: "check", name: node.check.name } };
  if (node.kind === "output")
    return { count: node.output.preconditions.length, address: { kind: "output_value", name: node.output.name } };
  if (node.kind !== "resource") return undefined;
  const { mode, type, name, lifecycle } = node.resource;
  const count = lifecycle.preconditions.length + lifecycle.postconditions.length;
  return { count, address: { kind: "resource", mode, name, type } };
}

function instancesJson(walk: Walk, node: Node, count: number): { status: CheckStatus }[] {
  const instances = walk.instancesOf(node.in).flatMap(({ prefix, expansions }) =>
    (node.kind === "resource" ? (expansions?.get(node.address) ?? []) : [{ key: undefined }]).map(({ key }) => {
      const shown = prefix + node.address + formatKey(key);
      const results = walk.checks.get(shown) ?? [];
      const problems = results.flatMap(({ message }) => message ?? []).sort(compareText);
      return {
        address: { instance_key: key, module: prefix.slice(0, -1) || undefined, to_display: shown },
        status: worstOf([...results.map(({ status }) => status), results.length < count ? "unknown" : "pass"]),
        problems: problems.length > 0 ? problems.map((message) => ({ message })) : undefined,
      };
    }),
  );
  return instances.sort((a, b) => compareText(a.address.to_display, b.address.to_display));
}

function worstOf(statuses: readonly CheckStatus[]): CheckStatus {
  return statuses.includes("fail") ? "fail" : statuses.includes("unknown") ? "unknown" : "pass";
}
