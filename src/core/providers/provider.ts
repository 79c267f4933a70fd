import type { ErrorCode, Operands, Path, Work } from "../base/index.ts";
import type { Host } from "../functions/index.ts";
import type { Block, Mode } from "../schema/index.ts";
import type { UnknownValue, Value } from "../values/index.ts";
import type { ProviderEvent } from "./events.ts";

/** What the simulated cloud is like. */
export interface CloudSettings {
  /** The AWS account supports EC2-Classic. By default it is VPC-only. */
  readonly ec2Classic?: boolean;
  /** How an API that keeps no order returns a list. The default is `shuffled`: fixed, and never the order sent. */
  readonly apiOrder?: "shuffled" | "sent" | "sorted" | "reversed";
  /**
   * Some values in the configuration are made up, as in a repaired or anonymised report. What a provider's validator
   * refuses is then listed as an assumption, and not as an error.
   */
  readonly acceptsAnyValue?: boolean;
}

/** A provider's complaint. The walk finds the place from the path. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly title: string;
  readonly detail: string;
  readonly path?: Path;
  /** As in a `Diagnostic`. */
  readonly code?: ErrorCode;
  readonly operands?: Operands;
  /** Terraform prints it without any place. */
  readonly placeless?: boolean;
  /** The value that validation refused, and the title as it reads where that value is sensitive. */
  readonly refused?: { readonly text: string; readonly path: Path; readonly concealedTitle: string };
}

/** Values go in and come out without marks; the walk puts marks and origins back by path. */
export interface Call {
  readonly type: string;
  readonly address: string;
  readonly config: Value;
  readonly work: Work<ProviderEvent>;
}

/** What a data source may look at besides its configuration. */
export interface Surroundings {
  readonly host?: Host;
  /** The attributes that the state holds for it, as JSON. */
  readonly saved?: unknown;
}

export interface Planned {
  /** What the provider adds carries an origin (`default`, `provider`) or, if unknown, a `computed` cause. */
  readonly planned: Value;
  readonly requiresReplace: readonly Path[];
  readonly problems: readonly Problem[];
  /** Terraform tolerates inconsistencies from the legacy SDK. */
  readonly legacy: boolean;
}

export interface Saved {
  /** Null if the object is gone or was never made. With an error beside it, the object is saved as tainted. */
  readonly state: Value;
  /**
   * What the next refresh reads, where that is not `state`: the legacy SDK hands back a planned set as it was planned,
   * whatever the API made of it. Terraform checks `state`, and the next plan starts from this.
   */
  readonly refreshed?: Value;
  readonly problems: readonly Problem[];
}

/** One configured provider, with the calls of the plugin protocol that shape a plan. */
export interface Provider {
  validate(mode: "managed" | "data" | "ephemeral", call: Call): readonly Problem[];
  /** `prior` is null for a create. `proposed` is Terraform's merge of the prior state and the configuration. */
  plan(call: Call & { readonly prior: Value; readonly proposed: Value }): Planned;
  /** `planned` is null for a destroy. Made-up ids depend only on the address and `serial`, the state's. */
  apply(call: Call & { readonly prior: Value; readonly planned: Value; readonly serial: number }): Saved;
  /** A data source that the provider computes by itself; undefined for one that needs the cloud. */
  read(call: Call & Surroundings): Saved | undefined;
  /**
   * The type as Terraform 0.11 and the Pulumi bridge see it. A framework type stands in for its ancestor in the legacy
   * SDK, and `inferred` for the schema of a type that has none.
   */
  flat(type: string, mode?: Mode, inferred?: Block): FlatResource;
}

/** One line of the legacy SDK's diff. */
export interface FlatChange {
  readonly old: string;
  readonly new: string;
  readonly computed: boolean;
  readonly removed: boolean;
  readonly requiresNew: boolean;
  readonly sensitive: boolean;
  /** The value that `new` is the text of, with its origin; absent on a count. */
  readonly value?: Value;
}

/**
 * Its `config` is loose, as a caller without a schema has it: only what is written, with text for numbers and bools,
 * any sequence for a list, a set or blocks, and unknowns anywhere. An unknown that was a list has a list type.
 */
export interface FlatCall {
  readonly config: Value;
  readonly work: Work<ProviderEvent>;
  /** What the provider reads in place of an unknown string. In 0.11 that is its source text. */
  readonly unknownText?: (unknown: UnknownValue) => string;
}

/** The legacy SDK without the shims that Terraform 0.12 put around it. Keys are flat: `ingress.2541437006.from_port`. */
export interface FlatResource {
  validate(call: FlatCall): readonly Problem[];
  /** `prior` is null for a create. A replacement, as of a tainted object, is diffed again as a create, as the SDK does. There is no `id` line. */
  diff(call: FlatCall & { readonly prior: Value; readonly tainted?: boolean }): {
    readonly attributes: ReadonlyMap<string, FlatChange>;
    readonly problems: readonly Problem[];
  };
  /** Creates the object if `prior` is null, and otherwise updates it. */
  apply(call: FlatCall & { readonly prior: Value; readonly serial: number }): Saved;
  /** As `Provider.read`. */
  read(call: FlatCall & Surroundings): Saved | undefined;
  flatten(state: Value): Map<string, string>;
  expand(attributes: ReadonlyMap<string, string>): Value;
  /** The members of a set at this path with their codes, in the order in which the provider lists them. */
  members(path: Path, set: Value): [code: string, member: Value][];
}
