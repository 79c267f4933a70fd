import type { Range } from "../../../base/index.ts";

// The small language that both TypeScript and Python programs are read into. Nothing in it can reach outside.

export interface Program {
  readonly language: "typescript" | "python";
  readonly statements: readonly Statement[];
  /** Where the text could not be parsed. */
  readonly syntaxErrors: readonly Range[];
}

export type Statement = { readonly range: Range } & (
  | { readonly kind: "declare"; readonly pattern: Pattern; readonly value: Expression }
  | { readonly kind: "assign" | "export"; readonly name: string; readonly value: Expression }
  | { readonly kind: "do" | "return"; readonly value: Expression }
  | { readonly kind: "for"; readonly pattern: Pattern; readonly over: Expression; readonly body: readonly Statement[] }
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly whenTrue: readonly Statement[];
      readonly whenFalse: readonly Statement[];
    }
);

/** A name, or the parts of a list or a record that are taken apart into names. */
export type Pattern = string | readonly { readonly key: string | number; readonly pattern: Pattern }[];

export type Primitive = string | number | boolean | null;

export type Expression = { readonly range: Range } & (
  | { readonly kind: "literal"; readonly value: Primitive | undefined }
  | { readonly kind: "name"; readonly name: string }
  /** `path` begins with `aws` for Pulumi's AWS package, and with `pulumi` for Pulumi's own. */
  | { readonly kind: "module"; readonly path: readonly string[] }
  | { readonly kind: "template"; readonly parts: readonly Expression[] }
  | { readonly kind: "list"; readonly items: readonly Item[] }
  | { readonly kind: "record"; readonly entries: readonly RecordEntry[] }
  | { readonly kind: "member"; readonly object: Expression; readonly key: Expression }
  | {
      readonly kind: "call";
      readonly callee: Expression;
      readonly items: readonly Item[];
      readonly keywords: readonly RecordEntry[];
    }
  | { readonly kind: "function"; readonly parameters: readonly Pattern[]; readonly body: readonly Statement[] }
  | { readonly kind: "operation"; readonly operator: string; readonly operands: readonly Expression[] }
  | { readonly kind: "comprehension"; readonly clauses: readonly Clause[]; readonly entry: RecordEntry }
  /** `what` completes "whyplan does not simulate …". */
  | { readonly kind: "unsupported"; readonly what: string }
);

export interface Item {
  readonly value: Expression;
  readonly spread?: boolean;
}

/** Without a key, a record's entry is spread into it, and a comprehension makes a list. */
export interface RecordEntry {
  readonly key?: Expression;
  readonly value: Expression;
}

/** `for PATTERN in VALUE`, or `if VALUE`. */
export interface Clause {
  readonly pattern?: Pattern;
  readonly value: Expression;
}

export function namesIn(pattern: Pattern): string[] {
  return typeof pattern === "string" ? [pattern] : pattern.flatMap((part) => namesIn(part.pattern));
}
