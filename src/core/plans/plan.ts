import type { Diagnostic, Path, Range } from "../base/index.ts";
import type { Block } from "../schema/index.ts";
import type { InstanceAddress } from "../state/index.ts";
import type { Value } from "../values/index.ts";

export type Action =
  "no-op" | "create" | "read" | "update" | "delete" | "delete-then-create" | "create-then-delete" | "forget";

export function isReplacement(action: Action): boolean {
  return action === "delete-then-create" || action === "create-then-delete";
}

/** Spelled as `action_reason` in the JSON plan. */
export const ACTION_REASONS = [
  "replace_because_tainted",
  "replace_because_cannot_update",
  "replace_by_triggers",
  "replace_by_request",
  "delete_because_no_resource_config",
  "delete_because_no_module",
  "delete_because_wrong_repetition",
  "delete_because_count_index",
  "delete_because_each_key",
  "delete_because_enabled_false",
  "delete_because_no_move_target",
  "read_because_config_unknown",
  "read_because_dependency_pending",
  "read_because_check_nested",
] as const;

export type ActionReason = (typeof ACTION_REASONS)[number];

export interface ResourceChange {
  /** `instance`, formatted. */
  readonly address: string;
  readonly instance: InstanceAddress;
  /** The source address, such as `hashicorp/aws`, with its host only if that is not the default registry. */
  readonly provider: string;
  /** For an unknown type, made up from what is written. Empty in a plan that was read: see `hasSchema`. */
  readonly schema: Block;
  readonly action: Action;
  readonly reason?: ActionReason;
  /** Both carry their marks (those that the schema asks for too), origins and causes. */
  readonly before: Value;
  readonly after: Value;
  /** The evaluated configuration. */
  readonly config?: Value;
  readonly replacePaths: readonly Path[];
  /** An update of a type of which it is not known what forces a replacement. */
  readonly mayReplace?: boolean;
  /** The entry of `replace_triggered_by` that set off the replacement. */
  readonly triggeredBy?: { readonly address: string; readonly range: Range };
  readonly movedFrom?: string;
  readonly importId?: string;
  readonly deposed?: string;
  readonly actions?: readonly ActionInvocation[];
  /** The header of the resource's block. */
  readonly range?: Range;
  /** In plan text, block types that are printed as unknown as a whole: `+ ip_address (known after apply)`. */
  readonly unknownBlocks?: readonly Path[];
  /** In plan text, containers with unchanged parts that are not printed. */
  readonly hidden?: readonly Path[];
  /** In plan text, JSON that is marked "whitespace changes". Both sides hold the same string, since neither is printed. */
  readonly respaced?: readonly Path[];
  /** In plan text, sets in which an element is removed and added again, and is printed alike both times. */
  readonly readded?: readonly Path[];
  /** In plan text, heredocs that are marked as changed, and have no line that is. */
  readonly unlined?: readonly Path[];
  /** In plan text, added or removed objects in which it breaks off. A field that one lacks may lie past the end. */
  readonly unfinished?: readonly Value[];
  /** Where plan text breaks off inside this change: the last attribute or block that was read, and whether it goes on. */
  readonly cut?: { readonly after: string; readonly isOpen: boolean; readonly isMarked?: boolean };
  /** Somebody has put a mark such as `...` in place of some of its lines. */
  readonly isAbridged?: boolean;
  /** Marked as changed in plan text, though the new value is cut off, or both are redacted alike. */
  readonly valueless?: readonly Path[];
}

/**
 * Without a schema, nothing says whether a sequence is a list or a set. The readers keep each in the order in which
 * it was printed, and make it a `set` only if its objects are removed and added whole, or its keys are hash codes.
 */
export function hasSchema({ schema }: ResourceChange): boolean {
  return schema.attributes.size + schema.blocks.size > 0;
}

/** Whether a plan prints this change. A move or an import is printed even if its action is `no-op`. */
export function isPending({ action, movedFrom, importId }: ResourceChange): boolean {
  return action !== "no-op" || movedFrom !== undefined || importId !== undefined;
}

/** An action that a resource's `action_trigger` invokes. */
export interface ActionInvocation {
  readonly address: string;
  readonly type: string;
  readonly name: string;
  readonly provider: string;
  readonly event: "before_create" | "after_create" | "before_update" | "after_update";
  /** Which `action_trigger` block it is, and which of its `actions`. */
  readonly position: readonly [trigger: number, action: number];
  /** Absent if the action has no `config` block. */
  readonly config?: { readonly value: Value; readonly schema: Block };
}

export interface RelevantAttribute {
  /** A resource or an instance, with the key only if the reference writes it out. */
  readonly resource: string;
  readonly path: Path;
}

export interface OutputChange {
  readonly name: string;
  readonly action: "no-op" | "create" | "update" | "delete";
  /** A sensitive output is marked as a whole. */
  readonly before: Value;
  readonly after: Value;
  readonly range?: Range;
}

/** A plan that was simulated, or read from JSON or text. One from text holds only the values that were printed. */
export interface Plan {
  /** Absent if it was simulated. */
  readonly readFrom?: "json" | "text";
  /** For text: it has the totals, and every change that they count. */
  readonly isWhole?: boolean;
  /** In printed order, no-ops included. With errors, what was planned before them. */
  readonly resources: readonly ResourceChange[];
  readonly outputs: readonly OutputChange[];
  /** What the refresh found changed outside Terraform: `before` is the state, and `after` the real object. */
  readonly drift?: readonly ResourceChange[];
  /** What the changes refer to. From Terraform 1.2, only drift in these is printed; without the list, all drift is. */
  readonly relevantAttributes?: readonly RelevantAttribute[];
  /** It was made with `-destroy`. */
  readonly destroy?: boolean;
  /** It was made with `-target`. */
  readonly targeted?: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** There is no prior state at all. */
  readonly stateless?: boolean;
  /** Lists are printed index by index, as by Pulumi and up to Terraform 0.11, so an element that moves shows as changed. */
  readonly byPosition?: boolean;
  /** The warnings in a log that was pasted with it. */
  readonly tolerated?: readonly Tolerated[];
  /** Where Terraform stopped, if there are errors. */
  readonly failedIn?: "load" | "validate" | "plan";
}

/** A difference between plan and result that Terraform only logs, because the provider uses the legacy SDK. */
export interface Tolerated {
  readonly address: string;
  /** The source address of its provider, where no applied change tells it. */
  readonly provider?: string;
  readonly check: "plan" | "result";
  readonly path: Path;
  /** As in Terraform's log: `.tags: was …, but now null`. */
  readonly problem: string;
  readonly expected: Value;
  readonly actual: Value;
}

export interface AppliedChange {
  readonly change: ResourceChange;
  /** Null after a destroy or a failed create. */
  readonly saved: Value;
}

export interface Applied {
  /** The new terraform.tfstate. */
  readonly state: string;
  /** The same as parsed JSON, where the engine can give it without printing it. */
  readonly stateJson?: unknown;
  /** In the order in which they were carried out. */
  readonly changes: readonly AppliedChange[];
  readonly tolerated: readonly Tolerated[];
  /** Those of them whose check is `result`, which are quicker to come by. */
  readonly toleratedResults?: readonly Tolerated[];
  readonly diagnostics: readonly Diagnostic[];
}
