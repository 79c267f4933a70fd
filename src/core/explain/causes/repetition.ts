import type { Range } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { declaredAddress, formatModule, type InstanceKey } from "../../state/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { hasLiteral, kinship } from "./blame.ts";
import { leavesOf } from "./differences.ts";
import { graphOf } from "./graph.ts";
import { inflowsOf, type Source } from "./inflow.ts";
import { tokensOf } from "./owners.ts";
import { holdsWords } from "./spelling.ts";

/** The outermost thing that comes or goes with an instance: its own key, its block, or a module around it. */
export interface Repetition {
  /** The resource or the module call, without its own key. */
  readonly address: string;
  /** The same without any key. */
  readonly block: string;
  /** Set if the block was and is there, and only this instance of it comes or goes. */
  readonly key?: InstanceKey;
  /** What its count or for_each is made from: the one that shows the instance's values, or else all of them. */
  readonly sources: readonly Source[];
  readonly range?: Range;
}

/** The module instances and blocks that hold something before the plan, and after it. */
export const presenceOf: (inquiry: Inquiry) => { before: ReadonlySet<string>; after: ReadonlySet<string> } = perInquiry(
  ({ plan }) => {
    const [before, after] = [new Set<string>(), new Set<string>()];
    for (const change of plan.resources) {
      if (change.instance.mode !== "managed") continue;
      for (const { address, instance } of levelsOf(change)) {
        if (change.action !== "create") before.add(address).add(instance);
        if (change.action !== "delete") after.add(address).add(instance);
      }
    }
    return { before, after };
  },
);

function levelsOf({
  address,
  instance,
}: ResourceChange): { address: string; instance: string; block: string; key: InstanceKey }[] {
  const { module } = instance;
  const calls = module.map(({ name, key }, depth) => ({
    address: formatModule([...module.slice(0, depth), { name }]),
    instance: formatModule(module.slice(0, depth + 1)),
    block: formatModule(module.slice(0, depth + 1).map((step) => ({ name: step.name }))),
    key,
  }));
  const own = (module.length > 0 ? `${formatModule(module)}.` : "") + declaredAddress({ ...instance, module: [] });
  return [...calls, { address: own, instance: address, block: declaredAddress(instance), key: instance.key }];
}

export function repetitionOf(change: ResourceChange, inquiry: Inquiry): Repetition {
  const { before, after } = presenceOf(inquiry);
  const inflows = inflowsOf(inquiry);
  const levels = levelsOf(change);
  const other = change.action === "create" ? before : after;
  // Text does not print what stays as it is, so only Terraform's own reason can say that a whole module goes.
  const isWholeModule = inquiry.plan.readFrom !== "text" || change.reason === "delete_because_no_module";
  const outermost = levels.findIndex(
    ({ instance, key }, depth) =>
      !other.has(instance) &&
      (isWholeModule || (change.action === "create" && key !== undefined && depth < levels.length - 1)),
  );
  const depth = outermost === -1 ? levels.length - 1 : outermost;
  const { address, block, key } = levels[depth]!;
  const declared = depth < levels.length - 1 ? inflows.call(change, depth) : inflows.block(change);
  const written = declared?.count ?? declared?.forEach;
  const byReason =
    change.reason === "delete_because_count_index" ||
    change.reason === "delete_because_enabled_false" ||
    change.reason === "delete_because_each_key";
  const isInstance =
    other.has(address) ||
    byReason ||
    (change.action === "create" ? depth > 0 && written !== undefined : declared !== undefined) ||
    (inquiry.plan.readFrom === "text" && change.reason !== "delete_because_no_resource_config");
  if (!isInstance || !written)
    return { address, block, key: isInstance ? key : undefined, sources: [], range: declared?.range };

  const all = inflows
    .of(change, depth, written, declared)
    .sources.filter(({ kind, written }) => kind !== "own" && !(kind === "written" && written?.literals.length === 0));
  return { address, block, key, sources: likeliestOf(all, change, key), range: written.range ?? declared?.range };
}

function likeliestOf(all: readonly Source[], change: ResourceChange, key: InstanceKey): readonly Source[] {
  const firm = all.filter(({ isGuess, kind }) => !isGuess && kind !== "hidden");
  const lists = firm.filter(({ written, kind }) => !written?.isScalar && kind === "variable");
  if (firm.length === 1 && !all.some(({ kind }) => kind === "hidden")) return firm;
  const text = leavesOf(change.after).join("\n");
  const about = `${change.instance.type} ${change.instance.name}`;
  const showing = all.filter((source) =>
    typeof key === "string" && change.action === "create"
      ? hasLiteral(source, key)
      : source.written?.isScalar === false &&
        kinship(source, about) > 0 &&
        source.written.literals.slice(0, 300).some((literal) => literal.length > 2 && holdsWords(text, literal)),
  );
  const nearest = showing.filter(
    (source) => kinship(source, about) === Math.max(...showing.map((each) => kinship(each, about))),
  );
  return [nearest, lists].find(({ length }) => length === 1) ?? all.filter(({ isGuess }) => !isGuess);
}

/** Keys that are equal for the creates and destroys which one edit brings. */
export function keysOfInstance(change: ResourceChange, inquiry: Inquiry): string[] {
  const [graph, inflows] = [graphOf(inquiry), inflowsOf(inquiry)];
  const { block, key, sources } = repetitionOf(change, inquiry);
  const { action, instance } = change;
  const referred = [...(inflows.block(change)?.arguments.keys() ?? [])].flatMap(
    (name) => inflows.ofArgument(change, name)!.targets,
  );
  const related =
    action === "create"
      ? referred.flatMap(({ address }) => (createdBlocks(inquiry).has(address) ? address : []))
      : graph.oldOwners
          .of(tokensOf(change.before), change)
          .flatMap((owner) => (owner.change.action === action ? declaredAddress(owner.change.instance) : []));
  const own = [declaredAddress(instance), ...related].map((address) => `${action} of ${address}`);
  // Nothing shows which input of a module switches a resource on, so those that come or go together count as one.
  const isBlind =
    inflows.isPartial(change) && (instance.module.length > 0 || (action === "create" && !inflows.block(change)));
  return [
    `instances of ${block}`,
    ...own,
    ...(typeof key === "string" || (key && sources.length === 0) ? [`${action} of key ${key}`] : []),
    ...(sources.length > 0 ? [`source ${sources.map(({ name }) => name).join()}`] : []),
    ...(isBlind && (sources.length !== 1 || sources[0]!.kind === "hidden" || sources[0]!.isGuess)
      ? [`${action} in ${formatModule(instance.module)}`]
      : []),
  ];
}

const createdBlocks = perInquiry(
  ({ plan }) =>
    new Set(plan.resources.flatMap(({ action, instance }) => (action === "create" ? declaredAddress(instance) : []))),
);

/** Nothing exists yet. */
export const isFirstPlan: (inquiry: Inquiry) => boolean = perInquiry(
  (inquiry) => presenceOf(inquiry).before.size === 0 && inquiry.plan.readFrom !== "text" && !inquiry.plan.drift?.length,
);
