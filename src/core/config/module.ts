import type { Assumption, Diagnostic, Path, Range } from "../base/index.ts";
import type { Attribute, Body, Expression, Traversal } from "../syntax/index.ts";
import type { Type } from "../values/index.ts";
import type { Target } from "./address.ts";

/** Everything that a scenario's files say. Expressions are kept as written, for the walk to evaluate. */
export interface Configuration {
  readonly root: ModuleTree;
  /** What the tfvars files in use set; where several set a name, the one that wins. */
  readonly variableValues: ReadonlyMap<string, Attribute>;
  /** The strings that the root module's backend block sets, by name. */
  readonly backendArguments: ReadonlyMap<string, string>;
  /** With an error among these, Terraform goes no further. */
  readonly diagnostics: readonly Diagnostic[];
  /** The errors are in the root module's own files, so `terraform init` already stops at them. */
  readonly refusedByInit?: boolean;
  /** Every folder in which a module was looked for. */
  readonly searchedFolders: readonly string[];
  /** What finding the modules had to guess. */
  readonly assumptions: readonly Assumption[];
}

export interface ModuleTree {
  /** The names of the calls that lead here; empty for the root. */
  readonly path: readonly string[];
  readonly module: Module;
  /** By call name. A call whose files are not supplied has no child here. */
  readonly children: ReadonlyMap<string, ModuleTree>;
}

/** One folder, with its override files applied. Maps are in source order, files taken by name. */
export interface Module {
  /** As `path.module` gives it: `.`, `modules/a`. */
  readonly folder: string;
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** By address: `aws_x.y`, `data.aws_x.y`, `ephemeral.aws_x.y`. The data sources of checks are here too. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  /** By `name` or `name.alias`. */
  readonly providers: ReadonlyMap<string, ProviderBlock>;
  /** By local name. */
  readonly requiredProviders: ReadonlyMap<string, RequiredProvider>;
  readonly requiredVersions: readonly VersionRequirement[];
  /** Where the state is kept. Only the root module's counts. */
  readonly backend?: Backend;
  readonly moved: readonly Moved[];
  readonly removed: readonly Removed[];
  readonly imports: readonly Import[];
  readonly checks: ReadonlyMap<string, Check>;
  /** By address: `action.local_command.x`. */
  readonly actions?: ReadonlyMap<string, ActionBlock>;
}

export interface Declaration {
  /** The block's type and labels, where Terraform reports what concerns the whole block. */
  readonly range: Range;
  /** The whole block, braces included. */
  readonly blockRange: Range;
}

/** A `backend` block, or a `cloud` block, whose type is then "cloud". */
export interface Backend extends Declaration {
  readonly type: string;
  /** Absent from a `cloud` block. */
  readonly typeRange?: Range;
  readonly body: Body;
}

export interface Variable extends Declaration {
  readonly name: string;
  /** `dynamic` if none is written. */
  readonly type: Type;
  readonly typeRange?: Range;
  readonly typeDefaults?: TypeDefaults;
  /** Refers to nothing and calls nothing. It is not yet converted to the type, nor checked against it. */
  readonly default?: Expression;
  readonly description?: string;
  readonly validations: readonly Condition[];
  readonly nullable: boolean;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** `const = true`: it is known during `terraform init`, so a module's source may use it. */
  readonly constant?: boolean;
  readonly deprecated?: Deprecation;
}

export interface Deprecation {
  readonly message: string;
  readonly range: Range;
}

/** The defaults of `optional(type, default)` at one level of a type constraint, and below it. */
export interface TypeDefaults {
  readonly type: Type;
  /** For an object: by attribute. They refer to nothing, and are not yet converted to the attribute's type. */
  readonly values: ReadonlyMap<string, Expression>;
  /** By attribute name, by tuple position as text, or under "" for a collection's elements. */
  readonly children: ReadonlyMap<string, TypeDefaults>;
}

/** A `validation`, `precondition`, `postcondition` or `assert` block. */
export interface Condition {
  readonly condition: Expression;
  readonly errorMessage: Expression;
  readonly range: Range;
}

export interface Local {
  readonly name: string;
  readonly value: Expression;
  /** From the name to the end of the value. */
  readonly range: Range;
}

export interface Output extends Declaration {
  readonly name: string;
  readonly value: Expression;
  readonly type?: Type;
  readonly typeDefaults?: TypeDefaults;
  readonly description?: string;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly deprecated?: Deprecation;
  readonly dependsOn: readonly Traversal[];
  readonly preconditions: readonly Condition[];
}

export type ResourceMode = "managed" | "data" | "ephemeral";

/** What resources and module calls share. */
export interface Repeatable extends Declaration {
  readonly name: string;
  readonly count?: Expression;
  readonly forEach?: Expression;
  /** OpenTofu's `lifecycle.enabled`: one instance without a key, or none. */
  readonly enabled?: Expression;
  readonly dependsOn: readonly Traversal[];
  /** What is left once Terraform's own arguments and blocks are taken out. */
  readonly body: Body;
}

export interface Resource extends Repeatable {
  readonly mode: ResourceMode;
  readonly type: string;
  /** Within its module: `aws_x.y`, `data.aws_x.y`. */
  readonly address: string;
  readonly typeRange: Range;
  /** As written, or else implied by the type's first word, and then without a range. */
  readonly provider: ProviderReference;
  readonly lifecycle: Lifecycle;
  readonly connection?: Body;
  readonly provisioners: readonly Provisioner[];
  /** The name of the `check` block that this data source stands in. */
  readonly check?: string;
}

export interface Lifecycle {
  readonly createBeforeDestroy?: boolean;
  readonly preventDestroy: boolean;
  readonly ignoreChanges: "all" | readonly IgnoredPath[];
  /** Each is a resource, an instance or an attribute; its keys may use `count.index` and `each.key`. */
  readonly replaceTriggeredBy: readonly Expression[];
  readonly preconditions: readonly Condition[];
  readonly postconditions: readonly Condition[];
  readonly actionTriggers?: readonly ActionTrigger[];
}

export interface ActionBlock extends Declaration {
  readonly type: string;
  readonly name: string;
  readonly address: string;
  readonly count?: Expression;
  readonly forEach?: Expression;
  readonly provider: ProviderReference;
  readonly config?: Body;
}

export type ActionEvent = "before_create" | "after_create" | "before_update" | "after_update";

export interface ActionTrigger {
  readonly events: readonly ActionEvent[];
  readonly condition?: Expression;
  readonly actions: readonly { readonly address: string; readonly key?: Expression; readonly range: Range }[];
}

export interface IgnoredPath {
  readonly path: Path;
  /** Its root is the resource's own argument. */
  readonly traversal: Traversal;
}

export interface Provisioner extends Declaration {
  readonly type: string;
  readonly when: "create" | "destroy";
  readonly body: Body;
  readonly connection?: Body;
}

export interface ProviderReference {
  /** The module's local name for the provider. */
  readonly name: string;
  readonly alias?: string;
  /** Picks one instance of a provider that OpenTofu repeats with `for_each`. */
  readonly key?: Expression;
  readonly range?: Range;
}

export interface ModuleCall extends Repeatable {
  /** Empty if it is computed, or a mistake. */
  readonly source: string;
  readonly sourceRange: Range;
  readonly version?: VersionRequirement;
  /** In place of `source` and `version`, where they are not written out. Each place in the tree may give another. */
  readonly computedSource?: Expression;
  readonly computedVersion?: Expression;
  readonly ignoresDeprecations?: boolean;
  readonly providers: readonly { readonly inChild: ProviderReference; readonly inParent: ProviderReference }[];
}

export interface ProviderBlock extends Declaration {
  readonly name: string;
  readonly alias?: string;
  readonly version?: VersionRequirement;
  readonly forEach?: Expression;
  readonly body: Body;
}

export interface RequiredProvider {
  readonly name: string;
  /** As written, such as `hashicorp/aws`. */
  readonly source?: string;
  readonly version?: VersionRequirement;
  readonly aliases: readonly ProviderReference[];
  readonly range: Range;
}

export interface VersionRequirement {
  /** Such as `>= 1.2, < 2.0`. */
  readonly constraint: string;
  readonly range: Range;
}

export interface Moved extends Declaration {
  readonly from: Target;
  readonly to: Target;
}

export interface Removed extends Declaration {
  readonly from: Target;
  readonly destroy: boolean;
}

export interface Import extends Declaration {
  /** The resource without any instance keys. */
  readonly target: Target;
  /** As written; its keys may be expressions. `parseTarget` reads it, given a way to evaluate them. */
  readonly to: Expression;
  readonly id?: Expression;
  readonly identity?: Expression;
  readonly forEach?: Expression;
  readonly provider?: ProviderReference;
}

export interface Check extends Declaration {
  readonly name: string;
  readonly asserts: readonly Condition[];
}
