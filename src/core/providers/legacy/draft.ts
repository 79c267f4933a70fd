import type { Path } from "../../base/index.ts";
import { unknownValue, type Value } from "../../values/index.ts";
import { get, NOTHING } from "../access.ts";
import type { Datum, Draft, Resource, Setup } from "../model.ts";
import type { Problem } from "../provider.ts";
import { diffField, diffObject, textIn, type Diff, type Differ } from "./diff.ts";
import { rootField, type Field } from "./field.ts";
import { assumeAbout } from "./doubts.ts";
import { patch } from "./patch.ts";
import { read, readRoot, type ConfigReader } from "./read.ts";
import { equivalent } from "./shim.ts";

export interface DiffCall extends ConfigReader {
  readonly prior: Value;
  readonly config: Value;
  /** What the SDK takes for the configuration. From 0.12 it holds the prior values of computed attributes too. */
  readonly proposed: Value;
}

/** The SDK's diff of one resource, after the provider's own code has had its turn. */
export class LegacyDraft implements Draft {
  readonly setup: Setup;
  readonly schema: Draft["schema"];
  readonly creating: boolean;
  readonly config: Value;
  readonly work: Draft["work"];
  readonly root: Field;
  readonly old: Datum;
  readonly diffs: Map<string, Diff>;
  /** What the provider's code says forces replacement, beside the lines that say so themselves. */
  readonly replaced: Path[] = [];
  readonly problems: Problem[] = [];
  private readonly prior: Value;
  private readonly differ: Differ;

  constructor(resource: Resource, call: DiffCall) {
    const { prior, config, work, address, unknownText } = call;
    this.setup = resource.setup;
    this.schema = resource.schema;
    this.creating = prior.kind === "null";
    this.config = config;
    this.work = work;
    this.prior = prior;
    this.root = rootField(resource);
    this.old = readRoot(this.root, prior);
    const next = readRoot(this.root, call.proposed, call);
    const top = (name: string): string => textIn(name, next, this.old);
    this.differ = { resource, config, work, address, unknownText, top, creating: this.creating, noted: new Set() };
    this.diffs = diffObject(this.root, this.old, next, {}, this.differ);

    for (const field of this.differ.noted) {
      assumeAbout(field, resource, work);
      if (!this.changed(field.path.split(".")[0]!)) continue;
      for (const name of field.member.invalidates ?? []) if (get(config, name).kind === "null") this.setUnknown(name);
    }
    for (const entry of resource.entries) entry.plan?.(this);
  }

  has(name: string): boolean {
    return this.root.fields.has(name);
  }

  before(name: string): Value {
    return get(this.prior, name);
  }

  after(name: string): Value {
    const field = this.root.fields.get(name);
    return field ? patch(field, this.old.parts.get(name), this.diffs.get(name)) : NOTHING;
  }

  changed(name: string): boolean {
    const field = this.root.fields.get(name);
    return this.diffs.has(name) && !equivalent(patch(field!, this.old.parts.get(name), undefined), this.after(name));
  }

  set(name: string, value: Value): void {
    const field = this.root.fields.get(name);
    if (!field) return;
    const diff = diffField(
      field,
      this.old.parts.get(name),
      read(field, value, undefined, []),
      { custom: true },
      this.differ,
    );
    if (diff) this.diffs.set(name, diff);
    else this.diffs.delete(name);
  }

  setUnknown(name: string): void {
    const field = this.root.fields.get(name);
    if (!field) return;
    const line = {
      old: this.old.parts.get(name)?.text ?? "",
      new: "",
      computed: true,
      removed: false,
      value: unknownValue(field.type),
    };
    this.diffs.set(name, { line: { ...line, requiresNew: field.forcesNew, sensitive: field.sensitive } });
  }

  replace(path: Path): void {
    if (!this.creating) this.replaced.push(path);
  }

  fail(title: string): void {
    this.problems.push({ severity: "error", title, detail: "" });
  }
}
