import { formatPath, warning, type Diagnostic } from "../../../base/index.ts";
import { parseReference } from "../../../config/index.ts";
import type { Release } from "../../../releases/index.ts";
import { memberAt } from "../../../schema/index.ts";
import { keyOf, type Traversal } from "../../../syntax/index.ts";
import { readsOf } from "../graph/edges.ts";
import type { ModuleNode, VariableNode } from "../graph/node.ts";
import type { Project } from "./project.ts";

export function deprecatedVariable({ variable, argument }: VariableNode, release: Release): Diagnostic {
  const { message, range } = variable.deprecated!;
  if (!release.does("ownDeprecations"))
    return warning("Deprecated variable got a value", message, argument?.value.range ?? range);
  return argument
    ? warning("Variable marked as deprecated by the module author", message, argument.value.range)
    : warning("Deprecated variable used from the root module", message, variable.range);
}

/**
 * A warning for each reference to a deprecated attribute or output. Terraform 1.15 follows such a value with a mark,
 * and warns where it is used. Here the warning stands where it is read.
 */
export function deprecatedReads(project: Project): Diagnostic[] {
  if (!project.release.does("deprecatedReads")) return [];
  const found: Diagnostic[] = [];
  for (const node of project.graph.order) {
    // A deprecated output may pass a deprecated value on.
    if (node.kind === "output" && node.output.deprecated) continue;
    for (const { module, traversals } of readsOf(node)) {
      for (const traversal of traversals)
        if (traversal.root !== "var" && traversal.root !== "local")
          found.push(...warningsFor(traversal, module, project));
    }
  }
  return found;
}

function warningsFor(traversal: Traversal, module: ModuleNode, { models, release }: Project): Diagnostic[] {
  const reference = parseReference(traversal);
  const read = reference.kind === "invalid" ? undefined : module.members.get(reference.address);
  if (reference.kind === "invalid" || (read?.kind !== "resource" && read?.kind !== "call")) return [];
  for (let { caller } = module; caller; caller = caller.in.caller) if (caller.call.ignoresDeprecations) return [];
  const path = reference.rest.slice(reference.rest[0]?.kind === "index" ? 1 : 0).map(keyOf);
  const title = release.does("deprecatedReads")!;
  if (read.kind === "resource") {
    const { block } = models.of(read);
    const end = path.findIndex((_, index) => memberAt(block, path.slice(0, index + 1))?.deprecated);
    const detail = `The provider has deprecated ${formatPath(path.slice(0, end + 1))} of ${read.resource.type}.`;
    return end < 0 ? [] : [warning(title, detail, traversal.range)];
  }
  const ofOutput = release.does("ownDeprecations") ? "Value derived from a deprecated source" : title;
  return [...(read.child?.module.outputs.values() ?? [])].flatMap(({ name, deprecated }) =>
    deprecated && (path[0] ?? name) === name ? warning(ofOutput, deprecated.message, traversal.range) : [],
  );
}
