import type { Path, Work } from "../base/index.ts";
import type { Value } from "../values/index.ts";
import type { ProviderEvent } from "./events.ts";

/** What the simulated cloud is like. */
export interface CloudSettings {
  /** The AWS account supports EC2-Classic. By default it is VPC-only. */
  readonly ec2Classic?: boolean;
  /** How an API that keeps no order returns a list. The default is `shuffled`: fixed, and never the order sent. */
  readonly apiOrder?: "shuffled" | "sent" | "sorted" | "reversed";
}

/** A provider's complaint. The walk finds the place from the path. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly title: string;
  readonly detail: string;
  readonly path?: Path;
}

/** Values go in and come out without marks; the walk puts marks and origins back by path. */
export interface Call {
  readonly type: string;
  readonly address: string;
  readonly config: Value;
  readonly work: Work<ProviderEvent>;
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
  read(call: Call): Saved | undefined;
}
