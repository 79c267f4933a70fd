/** What is given to `terraform plan` besides the files of its folder. */
export interface PlanOptions {
  /** The selected workspace. If absent, `default`. */
  readonly workspace?: string;
  /** Paths of files in the scenario, as `-var-file` takes them. A later one wins. */
  readonly varFiles?: readonly string[];
  /** What `TF_VAR_name` sets, by the variable's name. Every tfvars file wins over it. */
  readonly environment?: Readonly<Record<string, string>>;
  /** Addresses, as `-target` takes them. */
  readonly targets?: readonly string[];
  /** Addresses, as `-replace` takes them. */
  readonly replace?: readonly string[];
  readonly destroy?: boolean;
  /** What the refresh finds changed in the simulated cloud. */
  readonly drift?: readonly Drift[];
}

/** A change that was made to an object outside Terraform. */
export interface Drift {
  /** A resource instance in the state. */
  readonly address: string;
  /** Its new values as HCL expressions, by attribute name. Without them, the object was deleted. */
  readonly attributes?: Readonly<Record<string, string>>;
}
