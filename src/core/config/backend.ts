import { childrenOf, asLiteral, type Block, type Body, type Expression } from "../syntax/index.ts";
import { checkConstant, literalText } from "./constants.ts";
import { declarationOf, layout, readBody } from "./content.ts";
import type { EarlyScope, EvaluateEarly } from "./early.ts";
import type { Loading } from "./loading.ts";
import type { Backend, ModuleTree } from "./module.ts";
import { suggestion } from "./suggestion.ts";

const TYPES = "local remote azurerm consul cos gcs http inmem kubernetes oci oss pg s3".split(" ");
const OLD_TYPES = "artifactory atlas azure etcd etcdv3 manta swift".split(" ");
const CLOUD = layout({ organization: {}, hostname: {}, token: {} }, { workspaces: {} });
const WORKSPACES = layout({ name: {}, project: {}, tags: {} });
const LOCAL = layout({ path: {}, workspace_dir: {} });

/** `blocks` are those in a module's `terraform` blocks. An override file's backend takes the place of any other. */
export function decodeBackend(
  loading: Loading,
  blocks: readonly Block[],
  overrides: readonly Block[],
): Backend | undefined {
  const { release } = loading;
  const [backend, ...backends] = blocks.filter(({ type }) => type === "backend");
  const [cloud, ...clouds] = blocks.filter(({ type }) => type === "cloud");
  const quotes = release.does("quotesBackendInTitles");
  for (const { headerRange } of backends) {
    const title = quotes ? "Duplicate 'backend' configuration block" : "Duplicate backend configuration";
    loading.error(title, "A module can have only one backend.", headerRange);
  }
  for (const { headerRange } of clouds) {
    loading.error(`Duplicate ${release.does("cloudName")} configurations`, "Keep only one cloud block.", headerRange);
  }
  if (backend && cloud) {
    const title = quotes
      ? "Conflicting 'cloud' and 'backend' configuration blocks are present"
      : `Both a backend and ${release.does("cloudName").replace(/^cloud/, "a cloud")} configuration are present`;
    loading.error(title, "The state is kept in one place. Remove one of the two.", backend.headerRange);
  }
  const block = overrides.findLast(({ type }) => type === "backend" || type === "cloud") ?? backend ?? cloud;
  if (!block) return undefined;
  return {
    ...declarationOf(block),
    type: block.labels[0] ?? "cloud",
    typeRange: block.labelRanges[0],
    body: block.body,
  };
}

/** Reads the root module's backend as `terraform init` does, and gives its arguments that are strings. */
export function readBackend(loading: Loading, scope: EarlyScope, evaluate?: EvaluateEarly): Map<string, string> {
  const { release } = loading;
  const texts = new Map<string, string>();
  const backend = scope.lineage[0]!.backend;
  if (!backend) return texts;
  const { type, typeRange, body } = backend;
  if (typeRange && !TYPES.includes(type) && !(OLD_TYPES.includes(type) && !release.does("dropsOldBackends"))) {
    loading.error("Unsupported backend type", `There is no backend "${type}".${suggestion(type, TYPES)}`, typeRange);
    return texts;
  }
  if (type === "local") readBody(loading, body, LOCAL);
  if (!typeRange) for (const inner of readBody(loading, body, CLOUD).blocks) readBody(loading, inner.body, WORKSPACES);
  const read = (name: string, value: Expression): void => {
    let text = literalText(value);
    if (!release.does("computedBackends")) checkConstant(loading, asLiteral(value));
    else if (value.kind === "object" || value.kind === "tuple") for (const part of childrenOf(value)) read("", part);
    else if (text === undefined && evaluate) {
      const result = evaluate(value, "backend", scope);
      loading.add(result.diagnostics);
      text = result.text;
    }
    if (text !== undefined) texts.set(name, text);
  };
  for (const { name, value } of attributesIn(body)) read(name, value);
  return texts;
}

function attributesIn({ attributes, blocks }: Body): Body["attributes"] {
  return [...attributes, ...blocks.flatMap(({ body }) => attributesIn(body))];
}

export function warnOfIgnoredBackend(loading: Loading, { path, module: { backend } }: ModuleTree): void {
  if (!backend || path.length === 0 || !loading.release.does("checksPassedProviders")) return;
  if (loading.release.does("skipsModuleChecks")) return;
  const title = `${backend.typeRange ? "Backend" : "Cloud"} configuration ignored`;
  loading.warn(title, "Only the root module says where the state is kept.", backend.range);
}
