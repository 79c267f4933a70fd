import { NO_PATH, untraced, type Path, type Row } from "../../base/index.ts";
import { unknownValue, type Value } from "../../values/index.ts";
import { get, isZero, NOTHING } from "../access.ts";
import type { ResourceDiff, Resource, Setup } from "../model.ts";
import type { Problem } from "../provider.ts";
import { assumeAbout } from "./assumptions.ts";
import { diffField, diffMember, textIn, type Diff, type Differ } from "./diff.ts";
import { rootField, type Field } from "./field.ts";
import { patch } from "./patch.ts";
import { read, readLazily, readMember, type ConfigReader, type Fields } from "./read.ts";
import { equivalent } from "./shim.ts";

export interface DiffCall extends ConfigReader {
  readonly prior: Value;
  readonly config: Value;
  /** What the SDK takes for the configuration. From 0.12 it holds the prior values of computed attributes too. */
  readonly proposed: Value;
}

/** The SDK's diff of one resource, after the provider's own code has had its turn. */
export class LegacyResourceDiff implements ResourceDiff {
  readonly setup: Setup;
  readonly schema: ResourceDiff["schema"];
  readonly creating: boolean;
  readonly config: Value;
  readonly work: ResourceDiff["work"];
  readonly root: Field;
  /** Absent in a create. */
  readonly old: Fields;
  readonly diffs: Row<Diff | undefined>;
  /** What the provider's code says forces replacement, beside the lines that say so themselves. */
  readonly replaced: Path[] = [];
  readonly problems: Problem[] = [];
  private readonly prior: Value;
  private readonly differ: Differ;

  constructor(resource: Resource, call: DiffCall) {
    const { prior, proposed, config, work, address, unknownText } = call;
    this.setup = resource.setup;
    this.schema = resource.schema;
    this.creating = prior.kind === "null";
    this.config = config;
    this.work = work;
    this.prior = prior;
    this.root = rootField(resource);
    const { fields } = this.root;
    const { creating } = this;
    const old = (this.old = creating ? undefined : readLazily(this.root, prior));
    const next = readLazily(this.root, proposed, { address, unknownText, work: untraced(work) });
    const top = (name: string): string => textIn(name, next, old);
    this.differ = { resource, config, work, address, unknownText, top, creating, noted: new Set() };
    this.diffs = fields.map((field) =>
      diffMember(field, readMember(field, proposed, call, NO_PATH), old, next, {}, this.differ),
    );

    for (const field of this.differ.noted) {
      assumeAbout(field, resource, work);
      const top = field.path.split(".")[0]!;
      // The provider's code reads an unknown as empty, so it sees no change from an empty value to one.
      if (!this.changed(top) || (this.after(top).kind === "unknown" && isZero(this.before(top)))) continue;
      for (const name of field.member.invalidates ?? []) if (get(config, name).kind === "null") this.setUnknown(name);
    }
    for (const entry of resource.entries) entry.customizeDiff?.(this);
  }

  /** The fields that have a diff. */
  changes(): Map<string, Diff> {
    return new Map([...this.diffs].filter((entry): entry is [string, Diff] => entry[1] !== undefined));
  }

  has(name: string): boolean {
    return this.root.fields.has(name);
  }

  before(name: string): Value {
    return get(this.prior, name);
  }

  after(name: string): Value {
    const field = this.root.fields.get(name);
    const diff = this.diffs.get(name);
    if (!field || !diff) return field ? patch(field, this.old?.get(name), undefined) : NOTHING;
    return (diff.patched ??= patch(field, this.old?.get(name), diff));
  }

  changed(name: string): boolean {
    const field = this.root.fields.get(name);
    return (
      this.diffs.get(name) !== undefined && !equivalent(patch(field!, this.old?.get(name), undefined), this.after(name))
    );
  }

  set(name: string, value: Value): void {
    const field = this.root.fields.get(name);
    if (!field) return;
    const diff = diffField(
      field,
      this.old?.get(name),
      read(field, value, undefined, []),
      { custom: true },
      this.differ,
    );
    this.diffs.set(name, diff);
  }

  setUnknown(name: string): void {
    const field = this.root.fields.get(name);
    if (!field) return;
    const line = {
      old: this.old?.get(name)?.text ?? "",
      new: "",
      computed: true,
      removed: false,
      requiresNew: field.forcesNew,
      sensitive: field.sensitive,
      value: unknownValue(field.type),
    };
    this.diffs.set(name, { line });
  }

  replace(path: Path): void {
    if (!this.creating) this.replaced.push(path);
  }

  fail(title: string): void {
    this.problems.push({ severity: "error", title, detail: "" });
  }
}
