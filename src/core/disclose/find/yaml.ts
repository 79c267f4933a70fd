import { isMap, isPair, isScalar, isSeq, parseAllDocuments } from "yaml";
import type { Expression } from "../../syntax/index.ts";

/** Undefined if the text is no sound YAML. Several documents make a tuple. */
export function readYaml(file: string, text: string): Expression | undefined {
  const documents = [...parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false })];
  if (documents.length === 0 || documents.some(({ errors }) => errors.length > 0)) return undefined;
  const items = documents.map(({ contents }) => yamlTree(file, contents));
  return items.length === 1 ? items[0] : { kind: "tuple", items, range: { file, start: 0, end: text.length } };
}

function yamlTree(file: string, node: unknown): Expression {
  const [start, end] = (isScalar(node) || isMap(node) || isSeq(node) ? node.range : undefined) ?? [0, 0];
  const range = { file, start, end };
  if (isScalar(node) && !/^(?:true|false|null|~|)$/.test(String(node.value)))
    return { kind: "string", value: String(node.value), range };
  if (isSeq(node)) return { kind: "tuple", items: node.items.map((each) => yamlTree(file, each)), range };
  if (!isMap(node)) return { kind: "null", range };
  const items = node.items
    .filter(isPair)
    .map(({ key, value }) => ({ key: yamlTree(file, key), value: yamlTree(file, value) }));
  return { kind: "object", items, range };
}
