import type { BlockOutline, Mention, ModuleOutline, ResourceChange, Written } from "../../plans/index.ts";
import type { InstanceKey } from "../../state/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { outlineOf } from "./outline.ts";

/** The last name that a value passes on its way to an argument, linked to the one that it passes before. */
export interface Way {
  readonly name: string;
  readonly earlier?: Way;
}

/** A resource or data source that an expression reads, however indirectly. */
export interface Target {
  /** Without keys. */
  readonly address: string;
  readonly key?: InstanceKey;
  readonly attribute?: string;
  readonly way?: Way;
}

/** A place where somebody writes a value. */
export interface Source {
  /** `var.env`, `local.tags`, `the argument cidr of module.vpc`. It is unique in the configuration. */
  readonly name: string;
  /** `own` is the argument itself, `outside` a data source or the workspace, and `hidden` a local of plan JSON. */
  readonly kind: "variable" | "written" | "own" | "outside" | "hidden";
  readonly written?: Written;
  readonly sensitive?: boolean;
  /** It is only within reach of a local, whose expression plan JSON does not hold. */
  readonly isGuess?: boolean;
  /** It is given to a data source, and the argument takes what that returns. */
  readonly isBehindData?: boolean;
  readonly way?: Way;
}

/** All that flows into an expression, as far as the configuration shows. Instances are not told apart. */
export interface Inflow {
  readonly targets: readonly Target[];
  readonly sources: readonly Source[];
  /** Some of it is not shown. */
  readonly isPartial: boolean;
  /** It picks by `count.index` or `each.key`, and so probably reads the instance that has its own key. */
  readonly isKeyed: boolean;
  /** A function that gives a new value on each run. */
  readonly impure?: string;
}

/** A module, and the call that leads to it. */
interface Scope {
  readonly prefix: string;
  readonly module: ModuleOutline;
  readonly parent?: Scope;
  readonly call?: BlockOutline;
  readonly known: Map<unknown, Inflow>;
  readonly children: Map<string, Scope>;
}

export const NOTHING_FLOWS: Inflow = { targets: [], sources: [], isPartial: false, isKeyed: false };
export const UNKNOWN_FLOW: Inflow = { ...NOTHING_FLOWS, isPartial: true };

const IMPURE = new Set(["timestamp", "plantimestamp", "uuid", "bcrypt", "?"]);

/** Keeps the work linear where everything reads everything. The nearest are kept. */
const MOST_FLOWING = 150;

/** The attributes in which a provider merges a resource's own tags with those of its provider block. */
export const MERGED_TAGS: ReadonlyMap<string, string> = new Map([
  ["tags_all", "default_tags"],
  ["terraform_labels", "default_labels"],
  ["effective_labels", "default_labels"],
]);

/** Follows references through locals, variables, module outputs and data sources. */
export class Inflows {
  private readonly root: Scope | undefined;

  constructor(module: ModuleOutline | undefined) {
    this.root = module && { prefix: "", module, known: new Map(), children: new Map() };
  }

  /** The block that declares a resource, if the configuration is known and has it. */
  block({ instance }: ResourceChange): BlockOutline | undefined {
    const { module, mode, type, name } = instance;
    return this.scope(module)?.module.resources.get(`${mode === "managed" ? "" : `${mode}.`}${type}.${name}`);
  }

  /** The call of the module that is `depth` levels down on the way to a resource, counted from 0. */
  call({ instance: { module } }: ResourceChange, depth: number): BlockOutline | undefined {
    return this.scope(module.slice(0, depth))?.module.calls.get(module[depth]!.name);
  }

  /** Whether the configuration leaves the locals and dynamic blocks of a resource's module out. */
  isPartial({ instance }: ResourceChange): boolean {
    return !this.scope(instance.module)?.module.locals;
  }

  /** Into an argument of a resource. Undefined if it is not written. */
  ofArgument(change: ResourceChange, name: string): Inflow | undefined {
    const block = this.block(change);
    const written = block?.arguments.get(name);
    if (written) return this.of(change, change.instance.module.length, written, block);
    // A resource takes its tags, region, project or zone from the provider block, unless it has its own.
    const inherited = MERGED_TAGS.get(name) ?? (/^(?:region|project|zone)$/.test(name) ? name : "");
    const defaults = block?.provider?.get(inherited);
    return defaults && this.named(this.root!, `the provider's ${inherited}`, defaults);
  }

  /** Into something that is written `depth` modules down on the way to a resource, in `block`. */
  of({ instance }: ResourceChange, depth: number, written: Written, block?: BlockOutline): Inflow {
    const scope = this.scope(instance.module.slice(0, depth))!;
    return this.once(scope, written.mentions, () =>
      joined([{ ...NOTHING_FLOWS, sources: [{ name: "", kind: "own", written }] }, this.into(scope, written, block)]),
    );
  }

  private scope(path: readonly { readonly name: string }[]): Scope | undefined {
    return path.reduce<Scope | undefined>((scope, { name }) => scope && this.child(scope, name), this.root);
  }

  private child(parent: Scope, name: string): Scope | undefined {
    const call = parent.module.calls.get(name);
    if (call?.module && !parent.children.has(name)) {
      const prefix = `${parent.prefix}module.${name}.`;
      parent.children.set(name, { prefix, module: call.module, parent, call, known: new Map(), children: new Map() });
    }
    return parent.children.get(name);
  }

  private once({ known }: Scope, key: unknown, compute: () => Inflow): Inflow {
    if (!known.has(key)) {
      // What a cycle finds when it comes round.
      known.set(key, NOTHING_FLOWS);
      known.set(key, compute());
    }
    return known.get(key)!;
  }

  private into(scope: Scope, { mentions, calls }: Written, block?: BlockOutline): Inflow {
    const impure = calls?.find((name) => IMPURE.has(name));
    return joined([{ ...NOTHING_FLOWS, impure }, ...mentions.map((mention) => this.mentioned(scope, mention, block))]);
  }

  /** Into something with a name, which is a source itself for its literals, and lies on the way of all else. */
  private named(scope: Scope, name: string, written: Written, block?: BlockOutline): Inflow {
    return this.once(scope, written, () => {
      // Plan JSON shows no literal of an expression that also refers to something.
      const hasOwn = written.literals.length > 0 || !scope.module.locals;
      const own: Source[] = hasOwn ? [{ name, kind: "written", written }] : [];
      return joined([{ ...NOTHING_FLOWS, sources: own }, through(name, this.into(scope, written, block))]);
    });
  }

  private mentioned(scope: Scope, { subject, key, attribute }: Mention, block?: BlockOutline): Inflow {
    const [kind = "", name = ""] = subject.split(".");
    const { prefix, module } = scope;
    switch (kind) {
      case "var":
        return this.variable(scope, name);
      case "local": {
        const written = module.locals?.get(name);
        return written ? this.named(scope, prefix + subject, written) : this.hidden(scope, prefix + subject);
      }
      case "module": {
        const child = this.child(scope, name);
        const outputs = [...(child?.module.outputs ?? [])].filter(([output]) => (attribute ?? output) === output);
        return child
          ? joined(outputs.map(([output, written]) => this.named(child, child.prefix + output, written)))
          : UNKNOWN_FLOW;
      }
      case "each":
      case "count": {
        const values = subject === "each.value" && block?.forEach;
        const label = `the for_each of ${prefix}${block?.address}`;
        return { ...(values ? this.named(scope, label, values) : NOTHING_FLOWS), isKeyed: true };
      }
      case "terraform":
        return { ...NOTHING_FLOWS, sources: [{ name: subject, kind: "outside" }] };
      case "path":
      case "self":
        return NOTHING_FLOWS;
    }
    const target: Inflow = { ...NOTHING_FLOWS, targets: [{ address: prefix + subject, key, attribute }] };
    const data = kind === "data" ? module.resources.get(subject) : undefined;
    return data ? joined([target, this.data(scope, prefix + subject, data)]) : target;
  }

  private variable(scope: Scope, name: string): Inflow {
    const { parent, call, prefix, module } = scope;
    const { value, sensitive } = module.variables.get(name) ?? {};
    const passed = call?.arguments.get(name);
    const called = prefix.slice(0, -1);
    if (parent && passed) return this.named(parent, `the argument ${name} of ${called}`, passed, call);
    const source: Source = parent
      ? { name: `the default of var.${name} in ${called}`, kind: "written", written: value, sensitive }
      : { name: `var.${name}`, kind: "variable", written: value, sensitive };
    return { ...NOTHING_FLOWS, sources: [source] };
  }

  /** Any input of the module may be what the local is made of. */
  private hidden(scope: Scope, name: string): Inflow {
    return this.once(scope, name, () => {
      const inputs = [...(scope.call?.arguments ?? scope.module.variables).keys()];
      const { sources } = through(name, joined(inputs.map((input) => this.variable(scope, input))));
      return {
        ...UNKNOWN_FLOW,
        sources: [{ name, kind: "hidden" }, ...sources.map((source) => ({ ...source, isGuess: true }))],
      };
    });
  }

  /** A data source that was read while planning has no old value, so what it is given is followed instead. */
  private data(scope: Scope, name: string, block: BlockOutline): Inflow {
    return this.once(scope, name, () => {
      const given = [...block.arguments].map(([argument, written]) =>
        this.named(scope, `the argument ${argument} of ${name}`, written, block),
      );
      const { sources, impure } = joined(given);
      return {
        ...NOTHING_FLOWS,
        impure,
        sources: [{ name, kind: "outside" }, ...sources.map((source) => ({ ...source, isBehindData: true }))],
      };
    });
  }
}

export const inflowsOf: (inquiry: Inquiry) => Inflows = perInquiry((inquiry) => new Inflows(outlineOf(inquiry)));

function joined(flows: readonly Inflow[]): Inflow {
  if (flows.length === 1) return flows[0]!;
  const [targets, sources] = [new Map<string, Target>(), new Map<string, Source>()];
  for (const flow of flows) {
    for (const target of flow.targets) {
      const key = `${target.address} ${target.key} ${target.attribute}`;
      if (targets.size < MOST_FLOWING && !targets.has(key)) targets.set(key, target);
    }
    for (const source of flow.sources) {
      const known = sources.get(source.name);
      if (
        known
          ? known.isGuess && !source.isGuess
          : sources.size < MOST_FLOWING || (!source.isGuess && sources.size < 2 * MOST_FLOWING)
      )
        sources.set(source.name, source);
    }
  }
  return {
    targets: [...targets.values()],
    sources: [...sources.values()],
    isPartial: flows.some(({ isPartial }) => isPartial),
    isKeyed: flows.some(({ isKeyed }) => isKeyed),
    impure: flows.find(({ impure }) => impure)?.impure,
  };
}

function through(name: string, flow: Inflow): Inflow {
  const onward = <Part extends Target | Source>(part: Part): Part => ({ ...part, way: { name, earlier: part.way } });
  return { ...flow, targets: flow.targets.map(onward), sources: flow.sources.map(onward) };
}

/** The names on a way, in the order in which the value passes them. */
export function namesOn(way: Way | undefined): string[] {
  const names: string[] = [];
  for (let at = way; at; at = at.earlier) names.push(at.name);
  return names.reverse();
}
