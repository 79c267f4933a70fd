import { at, error, untraced, type Diagnostic, type Path, type Range, type Work } from "../../../base/index.ts";
import type { ResourceChange } from "../../../plans/index.ts";
import type { Problem, Provider } from "../../../providers/index.ts";
import { impliedType, isNestedBlock, type ResourceSchema } from "../../../schema/index.ts";
import {
  annotateParts,
  isRecord,
  isWhollyKnown,
  nullValue,
  partAt,
  sameValue,
  stringValue,
  unknownValue,
  valueAt,
  withOrigin,
  type Value,
} from "../../../values/index.ts";
import { payForInstance, proposedNew, type PlanEvent } from "../../terraform/index.ts";
import { restore } from "../../terraform/resource/restore.ts";
import type { Stored } from "../checkpoint.ts";
import { NotSimulated } from "../program/datum.ts";
import type { Registration } from "../program/library.ts";
import type { PulumiRelease } from "../releases.ts";
import { autoName, autoNamedField, ownDefaults } from "./defaults.ts";
import { differenceOf, type Difference } from "./differences.ts";
import { fieldsOf, type Field } from "./fields.ts";
import { Translation, type Given } from "./inputs.ts";
import { isBlank, objectOf, plainProperties, propertiesOf, type Property } from "./properties.ts";
import { tokenOf } from "./types.ts";

/** What a preview says of one resource. */
export interface Step {
  readonly token: string;
  /** The same change in Terraform's spelling. */
  readonly change: ResourceChange;
  readonly stored?: Stored;
  readonly inputs: ReadonlyMap<string, Property>;
  readonly differences: ReadonlyMap<string, Difference>;
}

export interface Bridging {
  readonly provider: Provider;
  readonly release: PulumiRelease;
  readonly serial: number;
  readonly work: Work<PlanEvent>;
  readonly report: (diagnostic: Diagnostic) => void;
}

/** The place of what is in the state and not in the program. */
export const NOWHERE: Range = { file: "", start: 0, end: 0 };

/** One resource on its way between Pulumi and the Terraform provider. */
export class Bridged {
  private readonly schema: ResourceSchema;
  private readonly name: string;
  private readonly stored: Stored | undefined;
  private readonly bridging: Bridging;
  private readonly address: string;
  private readonly work: Work<PlanEvent>;
  private readonly saved: Translation;
  private readonly prior: Value;

  constructor(schema: ResourceSchema, name: string, stored: Stored | undefined, bridging: Bridging) {
    this.schema = schema;
    this.name = name;
    this.stored = stored;
    this.bridging = bridging;
    this.address = `${schema.type}.${name}`;
    this.work = at(bridging.work, { address: this.address });
    this.saved = new Translation(untraced(this.work), "saved outputs");
    this.prior = stored ? this.priorOf(stored) : nullValue(impliedType(schema.block));
  }

  /** Pulumi diffs the saved outputs against the new inputs, and refreshes nothing. */
  preview(registration: Registration): Step {
    const { stored, prior, schema } = this;
    const token = tokenOf(registration);
    const { config, inputs } = this.check(registration, stored);
    payForInstance(config, schema.block, this.work.budget, true);
    const { planned, requiresReplace } = this.plan(prior, config, registration, this.work);
    const differences = stored ? this.differences(planned, inputs) : new Map<string, Difference>();
    const change = (action: ResourceChange["action"], after: Value, more: Partial<ResourceChange> = {}): Step => {
      const { range } = registration;
      return {
        token,
        stored,
        inputs,
        differences,
        change: { ...this.change(action, restore(after, { address: this.address, config })), config, range, ...more },
      };
    };
    if (!stored) return change("create", planned);
    if (differences.size === 0) return change("no-op", prior);
    const replacePaths = requiresReplace.filter((path) => !sameAt(prior, planned, path));
    if (replacePaths.length === 0) return change("update", planned);

    // A replacement is checked again as if it were new, and so gets a new name unless the program gives one.
    const quiet = untraced(this.work);
    const fresh = this.check(registration, undefined, quiet);
    const created = this.plan(nullValue(prior.type), fresh.config, registration, quiet).planned;
    const named = autoNamedField(schema.type, schema.block);
    const keepsName = named !== undefined && this.isGiven(registration, named);
    const action = keepsName || registration.deleteBeforeReplace ? "delete-then-create" : "create-then-delete";
    return {
      ...change(action, created, { replacePaths, reason: "replace_because_cannot_update" }),
      inputs: fresh.inputs,
    };
  }

  removal(stored: Stored): Step {
    const change = this.change("delete", nullValue(this.prior.type));
    return { token: stored.token, stored, inputs: plainProperties(stored.inputs), differences: new Map(), change };
  }

  /** Carries a step out, and gives what the provider returned. */
  apply({ change }: Step): Value {
    const { action, before, after, config = after } = change;
    if (action === "no-op") return before;
    const { provider, serial, report } = this.bridging;
    const prior = action === "update" || action === "delete" ? before : nullValue(before.type);
    const { state, refreshed, problems } = provider.apply({
      ...this.call(config, this.work),
      prior,
      planned: after,
      serial,
    });
    for (const problem of problems) report(this.diagnostic(problem, change.range));
    return refreshed ?? state;
  }

  /** An object's outputs. Sets are listed in the provider's order, so one that holds an unknown is unknown. */
  outputsOf(object: Value): Value {
    const flat = this.bridging.provider.flat(this.schema.type);
    const settled = annotateParts(object, (part) =>
      part.kind === "set" && !isWhollyKnown(part) ? unknownValue(part.type) : part,
    );
    const properties = propertiesOf(settled, this.schema.block, {
      listed: (set, path) => flat?.members(path, set).map(([, member]) => member) ?? set.items,
    });
    const unset = fieldsOf(this.schema.block).all.map(({ key }) => [key, { value: nullValue(), path: [] }] as const);
    return objectOf(new Map<string, Property>([...unset, ...properties]));
  }

  private priorOf({ id, outputs }: Stored): Value {
    const entries = isRecord(outputs) ? [...outputs.entries] : [];
    const given = [...entries, ["id", stringValue(id)] as const].map(
      ([key, value]) => [key, { value, range: NOWHERE }] as const,
    );
    return withOrigin(this.saved.object(this.schema.block, given, [], this.schema.type), {
      source: "state",
      instance: this.address,
    });
  }

  private isGiven({ inputs }: Registration, field: Field): boolean {
    return [...inputs.keys()].some((key) => fieldsOf(this.schema.block).find(key) === field);
  }

  /** Adds what Pulumi fills in or keeps, and translates. */
  private check(
    registration: Registration,
    stored: Stored | undefined,
    work: Work<PlanEvent> = this.work,
  ): { config: Value; inputs: Map<string, Property> } {
    const { type, block } = this.schema;
    const { range } = registration;
    const fields = fieldsOf(block, type);
    const byDefault = (text: string): Given => ({
      value: stringValue(text, { source: "default", instance: this.address }),
      range,
    });
    const given = new Map(ownDefaults(type, this.name).map(([key, text]) => [key, byDefault(text)]));
    const named = autoNamedField(type, block);
    if (named && ![...registration.inputs.keys()].some((key) => fields.find(key)?.name === `${named.name}_prefix`)) {
      const earlier = stored && partAt(stored.inputs, named.key);
      given.set(
        named.key,
        byDefault(
          earlier?.kind === "string" ? earlier.value : autoName(this.name, `${this.address} ${this.bridging.serial}`),
        ),
      );
    }
    for (const [key, input] of registration.inputs) given.set(fields.find(key)?.key ?? key, input);
    for (const ignored of registration.ignoreChanges) {
      const field = fields.find(ignored);
      if (!field)
        throw new NotSimulated(`whyplan ignores changes only to whole arguments, and ${ignored} is none.`, range);
      if (stored) given.set(field.key, { value: partAt(stored.outputs, field.key) ?? nullValue(), range });
    }
    const translation = new Translation(work, "inputs");
    const config = translation.object(block, given, [], type);
    const view = { listed: (set: Value) => translation.givenOrder.get(set) ?? [], withDefaults: true };
    return { config, inputs: propertiesOf(config, block, view) };
  }

  private plan(
    prior: Value,
    config: Value,
    { inputs, range }: Registration,
    work: Work<PlanEvent>,
  ): { planned: Value; requiresReplace: readonly Path[] } {
    const { provider, report } = this.bridging;
    const fields = fieldsOf(this.schema.block);
    const placeOf = ({ path }: Problem): Range =>
      [...inputs].find(([key]) => fields.find(key)?.name === path?.[0])?.[1].range ?? range;
    const missing = fields.all.filter(
      ({ member, name }) => !isNestedBlock(member) && member.required && partAt(config, name)?.kind === "null",
    );
    for (const { key } of missing)
      report({ ...error(`Missing required property '${key}'`, "", range), address: this.address });
    const call = this.call(config, work);
    const result = provider.plan({ ...call, prior, proposed: proposedNew(this.schema.block, prior, config) });
    for (const problem of [...provider.validate("managed", call), ...result.problems])
      report(this.diagnostic(problem, placeOf(problem)));
    return result;
  }

  /** The provider says which arguments change, and the bridge finds the paths within them. */
  private differences(planned: Value, inputs: ReadonlyMap<string, Property>): Map<string, Difference> {
    const { block } = this.schema;
    const old = propertiesOf(this.prior, block, { listed: (set) => this.saved.givenOrder.get(set) ?? set.items });
    const comparing = { reportsWholeSets: this.bridging.release.reportsWholeSets, budget: this.work.budget };
    const differences = new Map<string, Difference>();
    for (const { name, key, isInput, member } of fieldsOf(block).all) {
      const [was, is] = [old.get(key), inputs.get(key)].map((property) =>
        property && !isBlank(property) ? property : undefined,
      );
      if (!isInput || (!is && member.computed) || sameAt(this.prior, planned, [name])) continue;
      const difference = differenceOf(was, is, comparing);
      if (difference) differences.set(key, difference);
    }
    return differences;
  }

  private call(config: Value, work: Work<PlanEvent>): Parameters<Provider["read"]>[0] {
    return { type: this.schema.type, address: this.address, config, work };
  }

  private change(action: ResourceChange["action"], after: Value): ResourceChange {
    const { address, name, prior: before, schema } = this;
    const instance = { module: [], mode: "managed", type: schema.type, name } as const;
    return {
      address,
      instance,
      provider: "hashicorp/aws",
      schema: schema.block,
      action,
      before,
      after,
      replacePaths: [],
    };
  }

  private diagnostic({ severity, title, detail }: Problem, range: Range | undefined): Diagnostic {
    return { severity, title, detail, range, address: this.address };
  }
}

function sameAt(a: Value, b: Value, path: Path): boolean {
  const [left, right] = [valueAt(a, path), valueAt(b, path)];
  return left && right ? sameValue(left, right) : left === right;
}
