import type { Range } from "../base/index.ts";
import type { InstanceKey } from "../state/index.ts";

// What refers to what. Plan JSON has this much of a configuration, and a parsed configuration is cut down to the same.

export interface Mention {
  /** Within its module: `var.a`, `local.a`, `module.a`, `aws_x.y`, `data.aws_x.y`, `each.value`, `terraform.workspace`. */
  readonly subject: string;
  /** The instance, where it is written as a literal. */
  readonly key?: InstanceKey;
  /** The attribute of a resource, or the output of a module. */
  readonly attribute?: string;
}

/** What is written for one argument, or for all blocks of one type together. */
export interface Written {
  readonly mentions: readonly Mention[];
  /** The keys, strings, numbers and bools in it, as text. Plan JSON has them only where nothing is referred to. */
  readonly literals: readonly string[];
  /** It is one string, number or bool and nothing else. */
  readonly isScalar?: boolean;
  /** The functions that it calls. Plan JSON names none, and has `?` for a call that refers to nothing. */
  readonly calls?: readonly string[];
  readonly range?: Range;
}

/** A resource or a module call. */
export interface BlockOutline {
  /** Within its module: `aws_x.y`, `data.aws_x.y`, `module.a`. */
  readonly address: string;
  /** Plan JSON leaves dynamic blocks out. */
  readonly arguments: ReadonlyMap<string, Written>;
  readonly count?: Written;
  readonly forEach?: Written;
  readonly dependsOn?: Written;
  /** `replace_triggered_by`, which plan JSON leaves out. */
  readonly triggers?: Written;
  /** The arguments of a resource's provider block. */
  readonly provider?: ReadonlyMap<string, Written>;
  readonly range?: Range;
}

export interface VariableOutline {
  /** In the root module its value, and elsewhere its default. */
  readonly value?: Written;
  readonly sensitive: boolean;
}

export interface ModuleOutline {
  readonly resources: ReadonlyMap<string, BlockOutline>;
  readonly calls: ReadonlyMap<string, BlockOutline & { readonly module?: ModuleOutline }>;
  readonly variables: ReadonlyMap<string, VariableOutline>;
  readonly outputs: ReadonlyMap<string, Written>;
  /** Absent from plan JSON. */
  readonly locals?: ReadonlyMap<string, Written>;
}

/** What plan JSON says beside its changes. */
export interface References {
  readonly root?: ModuleOutline;
  /** By instance, all resources that the state records it as depending on, without keys. */
  readonly dependencies: ReadonlyMap<string, readonly string[]>;
}
