import type { Assumption, Evidence, Path, Work } from "../base/index.ts";
import type { Host } from "../functions/index.ts";
import { compareVersions } from "../releases/index.ts";
import type { ResourceSchema } from "../schema/index.ts";
import type { Value } from "../values/index.ts";
import type { ProviderEvent, ProviderNote } from "./events.ts";
import type { CloudSettings } from "./provider.ts";

/** What is known of one provider beyond its harvested schemas: what probing a binary cannot find. */
export interface Model {
  /** The first release with each wording of the legacy SDK's errors; before them, it is that of version 1. */
  readonly wordingFrom?: Readonly<Partial<Record<"terse" | "titled" | "quoted" | "short", string>>>;
  /** What an argument of the provider block is taken to be when it is not written. */
  readonly fallbacks?: Readonly<Record<string, string>>;
  /** Functions that many types share, by their Go names without the package. */
  readonly functions?: Readonly<Record<string, FieldRules>>;
  readonly entries: readonly TypeRules[];
  /** A plausible value for a string that the cloud chooses. */
  readonly invent?: (name: string, subject: CloudObject) => string | undefined;
}

/** One behaviour of some types, in the releases from `from` up to but not including `until`. */
export interface TypeRules {
  /** A data source is `data.NAME`. `*` is every resource of the provider. */
  readonly types: readonly string[];
  readonly from?: string;
  readonly until?: string;
  readonly evidence: Evidence;
  /** By path without positions, such as `ingress.protocol`. */
  readonly fields?: Readonly<Record<string, FieldRules>>;
  /** The provider's own code in a plan: CustomizeDiff, or ModifyPlan in the framework. */
  readonly customizeDiff?: (diff: ResourceDiff) => void;
  /** The attributes that `customizeDiff` works out, which probes could only see to vary. */
  readonly computes?: readonly string[];
  readonly apply?: (exchange: Exchange) => void;
  /** The attributes of a data source that needs no cloud, as JSON; undefined if it needs it after all. */
  readonly read?: (reading: DataRead) => Readonly<Record<string, unknown>> | undefined;
}

/** These take the place of what was harvested for the field. */
export interface FieldRules {
  readonly normalise?: (text: string) => string;
  readonly suppress?: Suppress;
  /** The text that is hashed for one member of this set. */
  readonly hash?: (member: Datum) => string;
  /** Whether a change replaces the resource, where probes were misled by a condition that `customizeDiff` models. */
  readonly replaces?: boolean;
  /** The API uses the order of this set: a sentence that says how, and the release that made it a list. */
  readonly order?: { readonly why: string; readonly fixedIn?: string };
}

/** Whether a difference between two texts of the legacy SDK's diff is no change. */
export type Suppress = (old: string, next: string, place: SuppressedLine) => boolean;

export interface SuppressedLine {
  /** The last step of the line's key: a name, a position, a hash code, or `#` or `%` for a count. */
  readonly key: string;
  /** The configuration does not have the field at all. */
  readonly unset: boolean;
  /** It has blocks, but nothing is written in them. */
  readonly blank?: boolean;
  readonly creating: boolean;
  /** The text of a top-level argument, as configured or else as saved. That of a collection is its size, or empty. */
  readonly top: (name: string) => string;
  /** The same for a field beside this one. */
  readonly sibling: (name: string) => string;
}

/** A value as the legacy SDK reads it: text at the leaves, and the members of a set under their hash codes. */
export interface Datum {
  readonly value: Value;
  readonly text: string;
  /** A collection is unknown as a whole if any of its own elements is. */
  readonly unknown: boolean;
  readonly isDefault?: boolean;
  /** By position, code, key or field name. A set's are in the order in which the provider lists them. */
  readonly parts: ReadonlyMap<string, Datum>;
}

/** One configured provider. */
export interface Setup {
  readonly name: string;
  readonly release: string;
  readonly model: Model;
  /** The provider block. */
  readonly config: Value;
  readonly cloud: CloudSettings;
}

/** One type of a configured provider, with the entries that hold for it. */
export interface Resource {
  readonly setup: Setup;
  readonly schema: ResourceSchema;
  readonly entries: readonly TypeRules[];
  /** The schema is that of this very release. */
  readonly exact: boolean;
  /** See `Schemas.witnesses`. */
  readonly witnesses?: readonly ResourceSchema[];
}

/** A plan in the making. Names are those of top-level attributes, and one that the type lacks is null and stays so. */
export interface ResourceDiff {
  readonly setup: Setup;
  readonly schema: ResourceSchema;
  readonly creating: boolean;
  readonly config: Value;
  readonly work: Work;
  has(name: string): boolean;
  before(name: string): Value;
  after(name: string): Value;
  changed(name: string): boolean;
  set(name: string, value: Value): void;
  setUnknown(name: string): void;
  replace(path: Path): void;
  fail(title: string): void;
}

/** The object that the cloud is making or changing. */
export interface CloudObject {
  readonly setup: Setup;
  readonly type: string;
  /** A top-level attribute as far as it is known; undefined if it is null, unknown or no string. */
  text(name: string): string | undefined;
  /** So many characters of an alphabet, hex by default. They depend only on the object and on `purpose`. */
  chance(purpose: string, length: number, alphabet?: string): string;
}

type Note = Omit<ProviderNote, "path" | "evidence">;

/** One create or update, between the provider and the API. */
export interface Exchange extends CloudObject {
  readonly creating: boolean;
  /** A top-level attribute as the provider sends it: a set is a list, in the order of sending. */
  sent(name: string): Value;
  /** The provider leaves the argument out of its request. */
  drop(name: string, note: Omit<Note, "effect">): void;
  /** What the API gives for the attribute, as JSON. */
  answer(name: string, json: unknown, note?: Note): void;
  /** The same, for those of the attributes that the plan left unknown. */
  fill(attributes: Readonly<Record<string, unknown>>): void;
  /** If the object was `made` before the error, it is saved as tainted. */
  fail(title: string, made: boolean): void;
}

export interface DataRead {
  readonly setup: Setup;
  readonly schema: ResourceSchema;
  /** With its defaults, and each set as a list in the order in which the provider reads it. */
  readonly config: Value;
  readonly work: Work<ProviderEvent>;
  readonly fail: (title: string) => void;
  /** The whole result follows from this assumption, and so does any error that it leads to. */
  readonly restOn: (assumption: Assumption) => void;
  /** The files and functions of the simulation. Pulumi has none. */
  readonly host?: Host | undefined;
  /** What the state holds for this data source. */
  readonly saved?: Readonly<Record<string, unknown>> | undefined;
}

/** Stands for the release where none is named and none is harvested. */
export const NEWEST = "9999";

export function isAtLeast(release: string, first: string | undefined): boolean {
  return first !== undefined && compareVersions(release, first) >= 0;
}

export function entriesFor(model: Model, release: string, key: string): TypeRules[] {
  return model.entries.filter(
    ({ types, from = "0", until }) =>
      (types.includes(key) || (types.includes("*") && !key.includes("."))) &&
      isAtLeast(release, from) &&
      !isAtLeast(release, until),
  );
}
