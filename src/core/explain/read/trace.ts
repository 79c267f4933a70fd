import { groupBy, type Path, type Phase, type Range, type Site, type Traced } from "../../base/index.ts";
import type { PlanEvent } from "../../engines/terraform/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { isNestedBlock, memberAt, type Member, type TypeName } from "../../schema/index.ts";
import { holdsMark, type Value } from "../../values/index.ts";
import type { History } from "../history.ts";
import { placeOf, type Place } from "./address.ts";
import { Errors } from "./errors.ts";
import { argumentAround, Flow, type Argument } from "./flow.ts";
import { isSecretAt } from "./secrets.ts";
import { Source } from "./source.ts";

export type EventOf<Kind extends PlanEvent["kind"]> = Extract<PlanEvent, { kind: Kind }>;
export type TracedOf<Kind extends PlanEvent["kind"]> = Traced<EventOf<Kind>>;

const traces = new WeakMap<History, Trace>();

/** A history is indexed once, however many questions are put to it. */
export function traceOf(history: History): Trace {
  let trace = traces.get(history);
  if (!trace) traces.set(history, (trace = new Trace(history)));
  return trace;
}

/** Makes `compute` run once for each trace. */
export function perTrace<Result>(compute: (trace: Trace) => Result): (trace: Trace) => Result {
  const results = new WeakMap<Trace, Result>();
  return (trace) => {
    if (!results.has(trace)) results.set(trace, compute(trace));
    return results.get(trace)!;
  };
}

const changesOf = perTrace(({ history }) => new Map(history.plan.resources.map((change) => [change.address, change])));
const flowOf = perTrace(({ history }) => new Flow(history.configuration));

/** A history, with its events at hand by phase and kind. */
export class Trace {
  readonly history: History;
  readonly source: Source;
  readonly errors: Errors;
  /** The phase whose outcome the user sees. */
  readonly phase: "validate" | "plan";
  /** The language of 0.11 and earlier. */
  readonly terraform011: boolean;
  readonly pulumi: boolean;
  private readonly byKind: ReadonlyMap<PlanEvent["kind"], readonly Traced<PlanEvent>[]>;
  private readonly places = new Map<string, Place>();

  constructor(history: History) {
    this.history = history;
    this.byKind = groupBy(history.events, ({ event }) => event.kind);
    this.source = new Source(history);
    this.errors = new Errors(history.plan.diagnostics);
    this.phase = history.plan.failedIn === "validate" ? "validate" : "plan";
    this.pulumi = !history.configuration;
    this.terraform011 = !this.pulumi && history.release.does("language") === "terraform011";
  }

  events<Kind extends PlanEvent["kind"]>(kind: Kind, phase: Phase = this.phase): TracedOf<Kind>[] {
    return (this.byKind.get(kind) ?? []).filter(({ site }) => site.phase === phase) as TracedOf<Kind>[];
  }

  /** Conversions do not know who asked for them. The next event at their site that is no conversion tells. */
  withOutcomes<Kind extends "set-built" | "primitive-converted">(
    kind: Kind,
  ): (TracedOf<Kind> & { readonly outcome?: PlanEvent })[] {
    const { events } = this.history;
    const found: (Traced<PlanEvent> & { readonly outcome?: PlanEvent })[] = [];
    let next = 0;
    events.forEach(({ event, site }, position) => {
      if (site.phase !== this.phase || event.kind !== kind) return;
      next = Math.max(next, position);
      while (events[next]?.site === site && isConversion(events[next]!.event)) next++;
      found.push({ event, site, outcome: events[next]?.site === site ? events[next]!.event : undefined });
    });
    return found as TracedOf<Kind>[];
  }

  place(address: string): Place {
    let place = this.places.get(address);
    if (!place) this.places.set(address, (place = placeOf(address)));
    return place;
  }

  change(address: string): ResourceChange | undefined {
    return changesOf(this).get(address);
  }

  typeName(address: string): TypeName | undefined {
    const { resource } = this.place(address);
    const provider = this.change(address)?.provider.split("/").at(-1) ?? resource?.type.split("_")[0];
    return resource && provider ? { provider, ...resource } : undefined;
  }

  /** What the schema says of an argument. */
  member({ address, path }: Argument): Member | undefined {
    let block = this.change(address)?.schema;
    const name = block ? undefined : this.typeName(address);
    if (name) {
      const { schemas, providers } = this.history;
      const found = schemas.lookup(name.provider, providers.get(name.provider), name.mode, name.type);
      if (found.kind === "found") block = found.schema.block;
    }
    return block && memberAt(block, path);
  }

  /** The resource argument that gets the value at `range`, through locals and modules; failing that, the site. */
  receiver(site: Site, range: Range | undefined = site.range): Argument {
    if (!this.place(site.address).resource) return flowOf(this).receiver(site, range) ?? argumentAt(site);
    // References are checked for a whole resource at once, at a site that names no argument.
    const body = site.attribute ? undefined : this.source.resource(site.address)?.body;
    return (body && argumentAround(site.address, body, range)) ?? argumentAt(site);
  }

  /** Whether these values must be hidden: for their marks, or because the argument or variable is sensitive. */
  isSecret(argument: Argument, ...values: (Value | undefined)[]): boolean {
    if (values.some((value) => value && holdsMark(value, "sensitive"))) return true;
    const { address, path } = argument;
    const { local, resource } = this.place(address);
    if (!resource) {
      const output =
        local.startsWith("output.") && this.source.module(address)?.outputs.get(local.slice("output.".length));
      return (output || this.source.variable(address))?.sensitive ?? false;
    }
    const member = this.member(argument);
    if (member && !isNestedBlock(member) && member.sensitive) return true;
    return path.length > 0 && isSecretAt(this.change(address)?.after, path.slice(0, 1));
  }

  /** `Terraform 0.12.0`. */
  get tool(): string {
    return this.pulumi ? "Pulumi" : `${this.history.release.product} ${this.history.release.version}`;
  }
}

function isConversion({ kind }: PlanEvent): boolean {
  return kind === "set-built" || kind === "primitive-converted";
}

export function argumentAt({ address, attribute = [], range }: Site, path: Path = []): Argument {
  return { address, path: path.length > 0 ? [...attribute, ...path] : attribute, range };
}
