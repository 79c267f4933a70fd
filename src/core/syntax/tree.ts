import type { Diagnostic, Range } from "../base/index.ts";

/** What a parser returns: the best tree that it could make, and the mistakes that it met. */
export interface Parsed<Tree> {
  readonly tree: Tree;
  readonly diagnostics: readonly Diagnostic[];
}

/** A file, or the inside of a block. Both lists are in source order. */
export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
  /** A block's body runs from its opening brace to its closing one. */
  readonly range: Range;
  /** Where Terraform reports something that the body lacks: its opening brace, or in JSON its closing one. */
  readonly missingRange: Range;
}

export interface Attribute {
  readonly name: string;
  readonly value: Expression;
  /** From the name to the end of the value. */
  readonly range: Range;
  readonly nameRange: Range;
  /** JSON writes blocks and arguments alike, so this may be blocks. `resolveBlocks` decides, given a schema. */
  readonly json?: boolean;
  /** In HCL 1, a quoted name that holds interpolations. */
  readonly computedName?: Expression;
}

export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** From the type to the closing brace. */
  readonly range: Range;
  /** The type and the labels. */
  readonly headerRange: Range;
  readonly typeRange: Range;
  readonly labelRanges: readonly Range[];
}

export type Expression =
  | NullLiteral
  | BoolLiteral
  | NumberLiteral
  | StringLiteral
  | Template
  | Wrap
  | Join
  | Parentheses
  | TupleConstructor
  | ObjectConstructor
  | Traversal
  | RelativeTraversal
  | Index
  | Splat
  | SplatItem
  | Call
  | Unary
  | Binary
  | Conditional
  | For
  | Invalid;

interface Node {
  readonly range: Range;
  /** For a string in a JSON file, its text: some places read it as a literal, a keyword or a type, not a template. */
  readonly jsonText?: string;
  /** For a whole HCL 1 string with a `$` in it: Terraform prints this text, and counts lines and columns in it. */
  readonly unquoted?: Unquoted;
}

/** A string with its escapes resolved and its interpolations still written out. */
export interface Unquoted {
  readonly text: string;
  /** Where each character of the text, and then its end, is in the file. */
  readonly offsets: readonly number[];
}

export interface NullLiteral extends Node {
  readonly kind: "null";
}

export interface BoolLiteral extends Node {
  readonly kind: "bool";
  readonly value: boolean;
}

/** `text` is decimal, perhaps with a fraction and an exponent. Only in JSON and HCL 1 can it have a sign. */
export interface NumberLiteral extends Node {
  readonly kind: "number";
  readonly text: string;
}

/** A quoted string or heredoc without interpolations, a literal part of a template, or an object's bare key. */
export interface StringLiteral extends Node {
  readonly kind: "string";
  readonly value: string;
  readonly bare?: boolean;
}

/** Each part is converted to a string, and they are joined. `%{ if }` is a conditional part, `%{ for }` a join. */
export interface Template extends Node {
  readonly kind: "template";
  readonly parts: readonly Expression[];
}

/** `"${inner}"` with nothing around it, which gives the inner value unconverted. */
export interface Wrap extends Node {
  readonly kind: "wrap";
  readonly inner: Expression;
}

/** `%{ for }`: the strings that `tuple` gives, joined. */
export interface Join extends Node {
  readonly kind: "join";
  readonly tuple: For;
}

export interface Parentheses extends Node {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

export interface TupleConstructor extends Node {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectConstructor extends Node {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

/** A bare name as a key is already a string literal. */
export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

/** A name and the constant steps after it: `var.a.b[0]["c"]`. */
export interface Traversal extends Node {
  readonly kind: "traversal";
  readonly root: string;
  readonly rootRange: Range;
  readonly steps: readonly Step[];
}

export type Step = AttributeStep | IndexStep;

/** The range includes the dot. */
export interface AttributeStep {
  readonly kind: "attribute";
  readonly name: string;
  readonly range: Range;
}

/** `[0]`, `["a"]` or the older `.0`. The range includes the brackets. */
export interface IndexStep {
  readonly kind: "index";
  readonly key: NullLiteral | BoolLiteral | NumberLiteral | StringLiteral;
  readonly range: Range;
}

/** Constant steps after anything but a name: `f(x).a[0]`. */
export interface RelativeTraversal extends Node {
  readonly kind: "relative";
  readonly source: Expression;
  readonly steps: readonly Step[];
}

/** `collection[key]`, where the key is not a constant. */
export interface Index extends Node {
  readonly kind: "index";
  readonly collection: Expression;
  readonly key: Expression;
  readonly bracketRange: Range;
}

/** `source[*].a` or `source.*.a`: `each` is evaluated once for each element, which its `SplatItem` stands for. */
export interface Splat extends Node {
  readonly kind: "splat";
  readonly source: Expression;
  readonly each: Expression;
  readonly markerRange: Range;
}

/** The current element of the nearest splat in whose `each` this stands. */
export interface SplatItem extends Node {
  readonly kind: "item";
}

export interface Call extends Node {
  readonly kind: "call";
  /** With its namespace, if any: `provider::aws::arn_parse`. */
  readonly name: string;
  readonly args: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expandFinal: boolean;
  readonly nameRange: Range;
  readonly openRange: Range;
  readonly closeRange: Range;
}

export interface Unary extends Node {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Node {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Node {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** `[for k, v in collection : value if condition]`; with a `key` it builds an object. */
export interface For extends Node {
  readonly kind: "for";
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  readonly key?: Expression;
  readonly value: Expression;
  readonly condition?: Expression;
  /** The value is followed by `...`, which groups values by key. */
  readonly group: boolean;
}

/** Evaluates to an unknown of no type. Terraform reports `diagnostics` only when it evaluates the expression. */
export interface Invalid extends Node {
  readonly kind: "invalid";
  /** An object key such as `aws.west`: ambiguous as a value, but fine where syntax is read. */
  readonly traversal?: Traversal;
  readonly diagnostics: readonly Diagnostic[];
}
