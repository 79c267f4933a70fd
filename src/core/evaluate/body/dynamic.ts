import { error, type Diagnostic, type Work } from "../../base/index.ts";
import type { Block as Schema } from "../../schema/index.ts";
import {
  keywordOf,
  staticTraversal,
  type Attribute,
  type Block,
  type Body,
  type Expression,
} from "../../syntax/index.ts";
import {
  DYNAMIC,
  isPrimitiveType,
  isSensitive,
  keyedPartsOf,
  numberValue,
  standInsOf,
  stringValue,
  typeName,
  unknownValue,
  type Value,
} from "../../values/index.ts";
import { evaluateExpression, givenAs, type Scope } from "../expression/index.ts";
import { contentsOf } from "./contents.ts";
import type { BodyEvent } from "./events.ts";

/** The parts of a `dynamic` block. */
export interface Dynamic {
  readonly forEach: Expression;
  readonly iterator: string;
  /** Gives each block its key, where the block type is a map. */
  readonly label?: Expression;
  readonly content: Body;
}

const ARGUMENT = { type: DYNAMIC, optional: true };
const REQUIRED = { type: DYNAMIC, required: true };
const CONTENT: Schema["blocks"] = new Map([
  ["content", { nesting: "list", block: { attributes: new Map(), blocks: new Map() } }],
]);
const PLAIN: Schema = {
  attributes: new Map(Object.entries({ for_each: REQUIRED, iterator: ARGUMENT })),
  blocks: CONTENT,
};
const LABELLED: Schema = { attributes: new Map([...PLAIN.attributes, ["labels", REQUIRED]]), blocks: CONTENT };

/** The name by which a dynamic block's content refers to the current element. */
export function iteratorName(block: Block): string {
  const iterator = block.body.attributes.find(({ name }) => name === "iterator");
  return (iterator && keywordOf(iterator.value)) ?? block.labels[0] ?? "";
}

export function readDynamic(block: Block, labelled: boolean, diagnostics: Diagnostic[]): Dynamic | undefined {
  const contents = contentsOf(block.body, labelled ? LABELLED : PLAIN);
  const argument = (name: string): Attribute | undefined =>
    contents.arguments.find(({ written }) => written.name === name)?.written;
  const [content, extra] = contents.groups[0]?.blocks ?? [];
  const labels = argument("labels")?.value;
  const problem =
    contents.diagnostics.length > 0
      ? contents.diagnostics
      : (checkIterator(argument("iterator")?.value) ?? checkLabel(labels) ?? checkContent(block, content, extra));
  if (problem) return void diagnostics.push(...[problem].flat());
  const label = labels?.kind === "tuple" ? labels.items[0] : undefined;
  return { forEach: argument("for_each")!.value, iterator: iteratorName(block), label, content: content!.body };
}

function checkIterator(iterator: Expression | undefined): Diagnostic | undefined {
  if (!iterator || keywordOf(iterator)) return undefined;
  const title = staticTraversal(iterator) ? "Invalid dynamic iterator name" : "Invalid expression";
  return error(title, "The iterator must be one bare name, without quotes or dots.", iterator.range);
}

function checkLabel(labels: Expression | undefined): Diagnostic | undefined {
  if (!labels) return undefined;
  const detail = "These blocks take one label, written in brackets: labels = [key].";
  if (labels.kind !== "tuple") return error("Invalid expression", detail, labels.range);
  if (labels.items.length === 0) return error("Insufficient dynamic block labels", detail, labels.range);
  return labels.items[1] && error("Extraneous dynamic block label", detail, labels.items[1].range);
}

function checkContent(block: Block, content: Block | undefined, extra: Block | undefined): Diagnostic | undefined {
  const detail = "A dynamic block holds exactly one content block, which is the body of each block that it makes.";
  if (!content) return error("Missing dynamic content block", detail, block.body.missingRange);
  return extra && error("Extraneous dynamic content block", detail, extra.headerRange);
}

/** The collection to expand over, known or not; undefined after an error. */
export function evaluateForEach(
  { forEach }: Dynamic,
  scope: Scope,
  work: Work<BodyEvent>,
  diagnostics: Diagnostic[],
): Value | undefined {
  const { value, diagnostics: found } = evaluateExpression(forEach, scope, work);
  diagnostics.push(...found);
  if (found.some(({ severity }) => severity === "error")) return undefined;
  const problem = isPrimitiveType(value.type)
    ? `is a ${typeName(value.type)}`
    : value.kind === "null"
      ? "is null"
      : isSensitive(value) && !scope.host.release.does("sensitiveDynamicBlock")
        ? "is sensitive, which this release does not accept here"
        : undefined;
  if (!problem) return value;
  const detail = `for_each needs a list, set or map to make one block from each element, and this value ${problem}.`;
  const code = isPrimitiveType(value.type)
    ? "repetition-type"
    : value.kind === "null"
      ? "null-value"
      : "sensitive-refused";
  diagnostics.push({
    ...error("Invalid dynamic for_each value", detail, forEach.range, { code, by: "dynamic", ...givenAs(value) }),
    restsOn: restsOn(value),
  });
  return undefined;
}

export function restsOn({ marks }: Pick<Value, "marks">): string[] | undefined {
  const ids = standInsOf(marks);
  return ids.length > 0 ? ids : undefined;
}

export interface Iteration {
  readonly key: Value;
  readonly element: Value;
}

/** An unknown collection gives one placeholder. A set's elements are their own keys. */
export function iterationsOf(collection: Value, { forEach }: Dynamic): Iteration[] {
  if (collection.kind === "unknown") {
    const from = collection.cause && [collection.cause];
    const placeholder = unknownValue(DYNAMIC, { reason: "placeholder", range: forEach.range, from });
    return [{ key: placeholder, element: placeholder }];
  }
  return Array.from(keyedPartsOf(collection), ([step, element]) => {
    const key = collection.kind === "set" ? element : typeof step === "number" ? numberValue(step) : stringValue(step);
    return { key, element };
  });
}
