import { append, type Assumption, type Diagnostic } from "../../../base/index.ts";
import type { ResourceMode } from "../../../config/index.ts";
import { inferSchema, type KnownNames } from "../../../evaluate/index.ts";
import { builtInSchema } from "../../../providers/index.ts";
import { providerName } from "../../../releases/index.ts";
import type { Block, Lookup } from "../../../schema/index.ts";
import { BUILT_IN_PROVIDER, type PriorState, type StoredObject } from "../../../state/index.ts";
import { entriesOf } from "../../../state/shapes.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { PlanInput } from "../input.ts";
import type { Usage } from "../stand-in/usage.ts";

/** What is known of a resource's type. */
export interface Model {
  readonly block: Block;
  /** The version of its state. */
  readonly version?: number;
  /** What an import block may give as `identity`. */
  readonly identity?: Block | undefined;
  /** The schema is that of the very release in use. */
  readonly exact?: boolean;
  /** The schema is made up from what the configuration and the state say of this resource. */
  readonly inferred?: boolean;
  /** It is known which changes replace an object of the type. */
  readonly knowsReplacements?: boolean;
  /** The provider has no such type, which is Terraform's error. */
  readonly absent?: { readonly otherMode: boolean };
  readonly assumptions: readonly Assumption[];
  /** Makes an error rest on the schema, if it may only be that the schema is not the real one. */
  readonly soften: (diagnostic: Diagnostic) => Diagnostic;
}

const ABOUT_NAMES = new Set([
  "Unsupported argument",
  "Extraneous JSON object property",
  "Unsupported block type",
  "Unsupported attribute",
  "Missing required argument",
]);

/** For a schema that stands in for the one named; with none, errors stay as they are. */
export function softenFor(wanted: string | undefined): Model["soften"] {
  return (diagnostic) =>
    wanted && ABOUT_NAMES.has(diagnostic.title) ? { ...diagnostic, restsOn: [`the schema of ${wanted}`] } : diagnostic;
}

export class Models {
  private readonly input: PlanInput;
  private readonly priorState: PriorState;
  private readonly usage: Usage;
  private readonly ofNodes = new Map<ResourceNode, Model>();
  private readonly ofTypes = new Map<string, { source: string; mode: ResourceMode; found: Model | Assumption }[]>();

  constructor(input: PlanInput, priorState: PriorState, usage: Usage) {
    this.input = input;
    this.priorState = priorState;
    this.usage = usage;
  }

  of(node: ResourceNode): Model {
    let model = this.ofNodes.get(node);
    if (!model) {
      const found = this.ofType(node.source, node.resource.mode, node.resource.type);
      const stored = (): readonly StoredObject[] => this.priorState.byResource.get(node.in.prefix + node.address) ?? [];
      model = "block" in found ? found : infer(found, stored(), node, this.usage.ofInstance(node).names());
      this.ofNodes.set(node, model);
    }
    return model;
  }

  /** For an object whose resource is no longer declared. */
  ofStored(stored: StoredObject): Model {
    const found = this.ofType(stored.provider, stored.instance.mode, stored.instance.type);
    return "block" in found && !found.absent ? found : infer("block" in found ? undefined : found, [stored]);
  }

  private ofType(source: string, mode: ResourceMode, type: string): Model | Assumption {
    let known = this.ofTypes.get(type)?.find((other) => other.source === source && other.mode === mode);
    if (!known) append(this.ofTypes, type, (known = { source, mode, found: this.find(source, mode, type) }));
    return known.found;
  }

  private find(source: string, mode: ResourceMode, type: string): Model | Assumption {
    const name = providerName(source);
    const release = this.input.providers.get(name);
    const lookup =
      source === BUILT_IN_PROVIDER ? this.builtIn(mode, type) : this.input.schemas.lookup(name, release, mode, type);
    if (lookup.kind === "unknown") return lookup.assumption;
    if (lookup.kind === "absent")
      return { block: inferSchema([]), inferred: true, absent: lookup, assumptions: [], soften: softenFor(undefined) };
    const { schema, exact, assumptions } = lookup;
    return {
      block: schema.block,
      version: schema.version,
      identity: schema.identity,
      exact,
      knowsReplacements: schema.coverage.kind !== "bare",
      assumptions,
      soften: softenFor(exact ? undefined : `${name} ${release}`),
    };
  }

  private builtIn(mode: ResourceMode, type: string): Lookup {
    const schema =
      mode === "managed" && !this.input.release.does("terraformData") ? undefined : builtInSchema(mode, type);
    return schema ? { kind: "found", schema, exact: true, assumptions: [] } : { kind: "absent", otherMode: false };
  }
}

/** What is not written, but is read or stored, must be something that the provider computes. */
function infer(
  assumption: Assumption | undefined,
  stored: readonly StoredObject[],
  node?: ResourceNode,
  read?: KnownNames,
): Model {
  const saved = stored.flatMap(({ attributes }) => entriesOf(attributes).map(([key]) => key.split(".")[0]!));
  const known = new Map([...["id", ...saved].map((name): [string, KnownNames] => [name, new Map()]), ...(read ?? [])]);
  const block = inferSchema(node ? [node.resource.body] : [], known);
  return {
    block,
    version: stored[0]?.schemaVersion,
    inferred: true,
    assumptions: assumption ? [assumption] : [],
    soften: softenFor(undefined),
  };
}
