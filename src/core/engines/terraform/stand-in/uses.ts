import { childrenOf, type Call, type Expression, type For, type Step, type Traversal } from "../../../syntax/index.ts";
import { BOOL, NUMBER, STRING } from "../../../values/index.ts";
import { Shape, type Hint } from "./shape.ts";

/** Says which shapes the names in an expression stand for. */
export interface Reader {
  readonly resolve: (traversal: Traversal) => readonly Shape[];
  /** The element that a splat is at. */
  readonly item: readonly Shape[];
}

/** Conditionals within conditionals could otherwise double the alternatives at each step. */
const MOST_ALTERNATIVES = 8;

const LIST: Hint = { kind: "list" };
const MAP: Hint = { kind: "map" };

function each(names: string, hint: Hint): [string, Hint][] {
  return names.split(" ").map((name) => [name, hint]);
}

/** What functions ask of their first argument. */
const FIRST_ARGUMENT = new Map<string, Hint>([
  ...each("chunklist compact concat contains distinct element flatten index one reverse slice sort tolist toset", LIST),
  ...each("setintersection setproduct setsubtract setunion zipmap", LIST),
  ...each("keys lookup merge tomap values", MAP),
  ...each("cidrhost cidrnetmask cidrsubnet cidrsubnets", { type: STRING, name: "cidr" }),
  ...each("abs ceil floor max min range tonumber", { type: NUMBER }),
  ...each("chomp lower replace substr title trim trimprefix trimspace trimsuffix upper", { type: STRING }),
  ["base64decode", { type: STRING, example: "c3RhbmQtaW4=" }],
  ["tobool", { type: BOOL }],
]);

/** Their result has the shape of one of their arguments. */
const PASSES_ON = new Set(
  "coalesce coalescelist compact concat distinct merge nonsensitive reverse sensitive slice sort tolist tomap toset try".split(
    " ",
  ),
);

export function binding(outer: Reader, name: string, shapes: readonly Shape[]): Reader {
  return {
    ...outer,
    resolve: (traversal) => (traversal.root === name ? follow(shapes, traversal.steps) : outer.resolve(traversal)),
  };
}

export function follow(shapes: readonly Shape[], steps: readonly Step[]): readonly Shape[] {
  return shapes.map((start) =>
    steps.reduce(
      (shape, step) => (step.kind === "attribute" ? shape.attribute(step.name) : at(shape, step.key)),
      start,
    ),
  );
}

function at(shape: Shape, key: Expression): Shape {
  if (key.kind === "string") return shape.attribute(key.value);
  if (key.kind === "number") return shape.note({ ...LIST, length: Number(key.text) + 1 }).each();
  return shape.note(key.kind === "traversal" && key.root === "each" ? MAP : {}).each();
}

/** Notes that an expression's value goes somewhere that is not followed any further. */
export function noteUse(expression: Expression, reader: Reader, hint: Hint = {}): void {
  if (expression.kind === "tuple" && hint.type && "element" in hint.type) {
    for (const item of expression.items) noteUse(item, reader, { name: hint.name, type: hint.type.element });
    return;
  }
  for (const shape of shapesOf(expression, reader)) shape.note(hint).escapes = true;
}

/** The shapes that an expression's value may be, where it only picks from or passes on other values. */
export function shapesOf(expression: Expression, reader: Reader): readonly Shape[] {
  switch (expression.kind) {
    case "traversal":
      return reader.resolve(expression);
    case "item":
      return reader.item;
    case "wrap":
    case "parentheses":
      return shapesOf(expression.inner, reader);
    case "relative":
      return follow(shapesOf(expression.source, reader), expression.steps);
    case "index":
      return pick(shapesOf(expression.collection, reader), expression.key, reader);
    case "object":
      for (const operand of childrenOf(expression)) noteUse(operand, reader);
      return [Object.assign(new Shape(), { writtenKey: firstKeyOf(expression) })];
    case "splat":
      noteUse(expression.each, {
        ...reader,
        item: shapesOf(expression.source, reader).map((shape) => shape.note(LIST).each()),
      });
      return [];
    case "conditional":
      noteUse(expression.condition, reader, { type: BOOL });
      return alternatives([expression.whenTrue, expression.whenFalse], reader);
    case "call":
      return callShapes(expression, reader);
    case "for":
      readFor(expression, reader);
      return [];
    default:
      for (const operand of childrenOf(expression)) noteUse(operand, reader, operandHint(expression));
      return [];
  }
}

function pick(collections: readonly Shape[], key: Expression, reader: Reader): Shape[] {
  noteUse(key, reader, { isIndex: true, example: collections.find(({ writtenKey }) => writtenKey)?.writtenKey });
  return collections.map((shape) => at(shape, key));
}

export function firstKeyOf(expression: Expression | undefined): string | undefined {
  const key = expression?.kind === "object" ? expression.items[0]?.key : undefined;
  return key?.kind === "string" ? key.value : undefined;
}

function alternatives(expressions: readonly Expression[], reader: Reader): Shape[] {
  return [...new Set(expressions.flatMap((expression) => shapesOf(expression, reader)))].slice(0, MOST_ALTERNATIVES);
}

function operandHint(expression: Expression): Hint {
  if (expression.kind === "template") return { type: STRING };
  if (expression.kind !== "unary" && expression.kind !== "binary") return {};
  if (expression.operator === "==" || expression.operator === "!=") return {};
  return { type: ["!", "&&", "||"].includes(expression.operator) ? BOOL : NUMBER };
}

function readFor({ collection, valueName, key, value, condition }: For, reader: Reader): void {
  const inner = binding(
    reader,
    valueName,
    shapesOf(collection, reader).map((shape) => shape.each()),
  );
  if (key) noteUse(key, inner, { type: STRING });
  if (condition) noteUse(condition, inner, { type: BOOL });
  noteUse(value, inner);
}

function callShapes({ name, args }: Call, reader: Reader): readonly Shape[] {
  const [first, second, third] = args;
  if (!first) return [];
  const length = name === "slice" && third?.kind === "number" ? Number(third.text) : undefined;
  const passed = PASSES_ON.has(name) ? (name === "slice" ? [first] : args) : [first];
  const shapes = alternatives(passed, reader).map((shape) => shape.note({ ...FIRST_ARGUMENT.get(name), length }));
  const [choice] = name === "contains" && first.kind === "tuple" ? first.items : [];
  for (const other of args.slice(passed.length)) {
    noteUse(
      other,
      reader,
      name === "join" || name === "zipmap" ? LIST : { example: choice?.kind === "string" ? choice.value : undefined },
    );
  }
  if (PASSES_ON.has(name)) return shapes;
  if (name === "element" || name === "one") return shapes.map((shape) => shape.each());
  if (name === "lookup" && second) return pick(shapes, second, reader);
  if (name === "split" && first.kind === "string" && second) {
    const texts = shapesOf(second, reader).map((shape) => shape.note({ type: STRING }));
    return texts.map((shape) => (shape.split ??= { separator: first.value, parts: new Shape() }).parts);
  }
  if (name === "jsondecode" || name === "yamldecode")
    return shapes.map((shape) => (shape.note({ type: STRING }).decoded ??= new Shape()));
  if (name === "values") return shapes.map((shape) => Object.assign(new Shape(), { element: shape.each() }));
  if (name !== "length" && name !== "keys") for (const shape of shapes) shape.escapes = true;
  return [];
}
