import type { PastedCode } from "./pasted-problem.ts";
import type { Path } from "./path.ts";
import type { Range } from "./range.ts";

export type * from "./pasted-problem.ts";

/**
 * What an error means, whatever a release calls it. The simulator gives these, and pasted errors are parsed into them.
 * Each comment has Terraform's titles, and then the operands that go with the code.
 */
export type ErrorCode =
  // "Invalid index" for a position: key, count (the length).
  | "index-out-of-range"
  // "Invalid index" for a key, "Missing map element": key, near.
  | "missing-key"
  // "Invalid index", "Cannot index a set value", or element() and its like on a set.
  | "set-indexed"
  // "Invalid index" on a value without elements, or with a key of the wrong type: given.
  | "not-indexable"
  // "Unsupported attribute" on an object: name, near.
  | "missing-attribute"
  // "Unsupported attribute" on a list, set, tuple or primitive, "Invalid operation": name, given.
  | "no-attributes"
  // "Attempt to get attribute from null value", and every other refusal of null: by, name (the attribute).
  | "null-value"
  // "Duplicate object key": key.
  | "duplicate-key"
  // "Inconsistent conditional result types": given (the true result), wanted (the false one).
  | "conditional-types"
  // "Invalid template interpolation value", "Invalid operand", "Iteration over non-iterable value"…: by, given, wanted.
  | "operand-type"
  // "Incorrect attribute value type": name, path, given, wanted, missing.
  | "argument-type"
  // "Invalid value for input variable", "… for module argument", "Invalid output value": as for "argument-type".
  | "variable-type"
  // "Invalid function argument", "Error in function call": by, name (the parameter), position, given, wanted, reason.
  | "function-refused"
  // "Call to unknown function": name, near.
  | "unknown-function"
  // "Too many function arguments", "Not enough function arguments": by.
  | "argument-count"
  // "Invalid count argument", "Invalid for_each argument", for a value that only apply can give: by.
  | "unknown-repetition"
  // The same titles and "Invalid dynamic for_each value", for a value of the wrong type or size: by, given.
  | "repetition-type"
  // "Output refers to sensitive values", or a sensitive for_each: by.
  | "sensitive-refused"
  // "Reference to undeclared …": name (the address), near.
  | "undeclared"
  // each.key, each.value or count.index where there is none: name.
  | "no-repetition"
  // "Missing resource instance key": name (the address), by (count or for_each).
  | "missing-instance-key"
  // "Unexpected resource instance key": name (the address).
  | "unexpected-instance-key"
  // "Unsupported argument": name, near.
  | "unsupported-argument"
  // "Unsupported block type": name, near.
  | "unsupported-block"
  // "Unsupported argument" for the name of a block: name.
  | "block-as-argument"
  // "Unsupported block type" for the name of an argument: name.
  | "argument-as-block"
  // "Missing required argument": name.
  | "missing-argument"
  // "Insufficient … blocks", "Too many … blocks": name, count, limit.
  | "too-few-blocks"
  | "too-many-blocks"
  // "Cycle", "Self-referential block", "Self-referencing local value": addresses, edges.
  | "cycle"
  // "Instance cannot be destroyed": name (the address).
  | "prevent-destroy"
  // "Invalid value for variable", "Resource precondition failed" and their like: reason (the author's message).
  | "condition-failed"
  // A provider's "Not enough list items", "attribute supports 2 item as a minimum": path.
  | "too-few-elements"
  // Up to 0.11, "… should be a list": path, or name in a pasted error.
  | "should-be-a-list"
  // Up to 0.11, "… required field is not set": path.
  | "field-not-set"
  // "Provider produced inconsistent final plan", "… result after apply": path, reason.
  | "inconsistent-plan"
  | "inconsistent-result"
  | PastedCode;

/** What an error is about. It is plain data, and holds nothing sensitive. A pasted error gives only some of it. */
export interface Operands {
  /** The attribute, argument, block, function or address that is named. */
  readonly name?: string;
  /** A name that exists, and is a slip of the finger away. */
  readonly near?: string;
  /** What refuses the value: a function's name, `count`, `for_each`, `dynamic`, `output`, `template`, `for`, `operator`… */
  readonly by?: string;
  readonly key?: string | number;
  /** Of a function's argument, from 0. */
  readonly position?: number;
  /** Types as Terraform words them: `list of string`, `tuple`. With `path`, they are those of the part at fault. */
  readonly given?: string;
  readonly wanted?: string;
  /** From the refused value, or from the resource that a provider refuses, to the part at fault. */
  readonly path?: Path;
  /** Required attributes that the part at fault lacks. */
  readonly missing?: readonly string[];
  readonly count?: number;
  readonly limit?: number;
  /** A function's, a provider's or an author's own words. They are quoted, never interpreted. */
  readonly reason?: string;
  /** Where the value at fault was written. */
  readonly origin?: Range;
  /** The members of a cycle, without `(expand)` or `(close)`. For a pasted index, each collection that may be meant. */
  readonly addresses?: readonly string[];
  /** One way round a cycle. */
  readonly edges?: readonly Edge[];
  /** Only in a pasted error: the argument that it points at, its quoted source, and its "var.x is …" lines. */
  readonly argument?: string;
  readonly source?: string;
  readonly values?: readonly { readonly name: string; readonly is: string }[];
  /** Only in a pasted error: the file that it points at, and the keyword of the top-level block, such as `variable`. */
  readonly file?: string;
  readonly within?: string;
}

/** `from` waits for `to`. Without a range, that is only because one of them lies in a module. */
export interface Edge {
  readonly from: string;
  readonly to: string;
  /** The reference that makes it wait. */
  readonly range?: Range;
}

export type Problem = { readonly code: ErrorCode } & Operands;
