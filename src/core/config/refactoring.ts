import { asCode, staticTraversal, type Block, type Expression } from "../syntax/index.ts";
import type { Target } from "./address.ts";
import { constantBool, constantString, requireTraversal } from "./constants.ts";
import { declarationOf, layout, onlyBlock, readBody, type Content } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Import, Moved, Removed } from "./module.ts";
import { decodeProviderReference } from "./provider.ts";
import { decodeProvisioner } from "./provisioner.ts";
import { parseTarget, withoutKeys } from "./target.ts";

const MOVED = layout({ from: { required: true }, to: { required: true } });
const REMOVED = layout(
  { from: { required: true } },
  {
    lifecycle: { needs: "removedLifecycle" },
    connection: { needs: "removedProvisioners" },
    provisioner: { labels: ["type"], needs: "removedProvisioners" },
  },
);
const REMOVED_LIFECYCLE = layout({ destroy: {} });
const IMPORT = layout({
  to: { required: true },
  id: {},
  provider: {},
  for_each: { needs: "importForEach" },
  identity: { needs: "importIdentity" },
});
const ADDRESS_FORM =
  "Write the address of a resource (type.name) or a module (module.name), with no attribute after it.";

function decodeTarget(loading: Loading, expression: Expression | undefined): Target | undefined {
  const traversal = expression && requireTraversal(loading, expression);
  return traversal && (parseTarget(traversal) ?? loading.error("Invalid address", ADDRESS_FORM, traversal.range));
}

export function decodeMoved(loading: Loading, block: Block): Moved | undefined {
  const content = readBody(loading, block.body, MOVED);
  const from = decodeTarget(loading, content.value("from"));
  const to = decodeTarget(loading, content.value("to"));
  if (!from || !to) return undefined;
  if (!from.resource === !to.resource) return { ...declarationOf(block), from, to };
  const detail = "Both addresses must name resources, or both must name modules.";
  return loading.error('Invalid "moved" addresses', detail, block.headerRange);
}

export function decodeRemoved(loading: Loading, block: Block): Removed | undefined {
  const content = readBody(loading, block.body, REMOVED);
  const [lifecycle] = content.blocksOf("lifecycle");
  const written = lifecycle && readBody(loading, lifecycle.body, REMOVED_LIFECYCLE).value("destroy");
  const destroy = constantBool(loading, written) ?? !loading.release.does("removedForgetsByDefault");
  const from = decodeTarget(loading, content.value("from"));
  if (!from) return undefined;
  const whole = "A removed block covers every instance, so its address takes no key.";
  if (from.modules.some(({ key }) => key !== undefined))
    loading.error("Module instance keys not allowed", whole, from.range);
  else if (from.resource?.key !== undefined) loading.error("Resource instance keys not allowed", whole, from.range);
  else if (from.resource?.mode === "data") {
    loading.error("Data source address not allowed", "To remove a data source, just delete its block.", from.range);
  }
  checkRemovedProvisioners(loading, block, content, from);
  if (!written && loading.release.does("removedForgetsByDefault") && loading.release.does("removedLifecycle")) {
    const detail = "Without it the object is forgotten. Say so with lifecycle { destroy = false }.";
    loading.warn("Missing lifecycle from the removed block", detail, block.headerRange);
  }
  return { ...declarationOf(block), from, destroy };
}

function checkRemovedProvisioners(loading: Loading, block: Block, content: Content, from: Target): void {
  const ownTitles = loading.release.does("ownRefactoringErrors");
  const connection = onlyBlock(loading, content, "connection");
  const onlyResources = "A removed block can run provisioners only if it names a resource.";
  if (connection && !from.resource) loading.error("Invalid connection block", onlyResources, connection.headerRange);
  for (const inner of content.blocksOf("provisioner")) {
    const { when, range } = decodeProvisioner(loading, inner, connection?.body);
    const title = ownTitles ? 'Invalid "removed.provisioner" block' : "Invalid provisioner block";
    if (when !== "destroy") loading.error(title, "A provisioner in a removed block must set when = destroy.", range);
    else if (from.resource) continue;
    else if (ownTitles) loading.error('Invalid "removed" block', onlyResources, block.headerRange);
    else loading.error(title, onlyResources, range);
  }
}

export function decodeImport(loading: Loading, block: Block): Import | undefined {
  const content = readBody(loading, block.body, IMPORT);
  const [id, identity, written, provider] = ["id", "identity", "to", "provider"].map((name) => content.value(name));
  if (!id && !loading.release.does("importIdentity")) {
    loading.error("Missing required argument", 'This block must set "id".', block.body.missingRange);
  } else if (!id === !identity) {
    loading.error("Invalid import block", "An import sets either id or identity.", block.headerRange);
  }
  if (!loading.release.does("importExpressions")) constantString(loading, id);
  if (!written) return undefined;
  const to = asCode(written);
  if (!staticTraversal(to) && !loading.release.does("importForEach") && !requireTraversal(loading, to))
    return undefined;
  const target = parseTarget(to, () => 0);
  if (!target?.resource) {
    const isPath = ["traversal", "relative", "index"].includes(to.kind);
    loading.error(isPath ? "Invalid address" : "Invalid expression", "Write an address, without quotes.", to.range);
  }
  if (target?.resource?.mode !== "managed") {
    return loading.error("Invalid import address", "Only a managed resource can be imported.", to.range);
  }
  if (provider && target.modules.length > 0) {
    const detail = "A resource in a module gets its provider from the module call.";
    loading.error("Invalid import provider argument", detail, provider.range);
  }
  return {
    ...declarationOf(block),
    target: withoutKeys(target),
    to,
    id,
    identity,
    forEach: content.value("for_each"),
    provider: provider && decodeProviderReference(loading, provider),
  };
}
