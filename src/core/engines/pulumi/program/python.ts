import { parser } from "@lezer/python";
import { spanning } from "../../../base/index.ts";
import {
  inBrackets,
  literal,
  operation,
  readTree,
  split,
  template,
  unescape,
  unsupported,
  unsupportedStatement,
  type Node,
} from "./node.ts";
import type { Clause, RecordEntry, Expression, Item, Pattern, Program, Statement } from "./tree.ts";

export function readPython(file: string, text: string): Program {
  const { root, syntaxErrors } = readTree(parser, file, text);
  return {
    language: "python",
    statements: syntaxErrors.length > 0 ? [] : root.children.flatMap(statements),
    syntaxErrors,
  };
}

function statements(node: Node): Statement[] {
  const { children, range } = node;
  switch (node.name) {
    case ":":
    case "PassStatement":
      return [];
    case "Body":
    case "StatementGroup":
      return children.flatMap(statements);
    case "ImportStatement":
      return imports(node);
    case "AssignStatement": {
      const [targets, values, more] = split(children, "AssignOp");
      if (!values) return [];
      if (more || !isPattern(targets!)) return [unsupportedStatement(node)];
      return [{ kind: "declare", pattern: pattern(targets!), value: tuple(values), range }];
    }
    case "ExpressionStatement":
      return [{ kind: "do", value: tuple(children), range }];
    case "ReturnStatement":
      return [{ kind: "return", value: children.length > 1 ? tuple(children.slice(1)) : literal(null, node), range }];
    case "FunctionDefinition":
      if (children[0]!.name !== "def") return [unsupportedStatement(node)];
      return [
        { kind: "declare", pattern: children[1]!.text, value: functionOf(node, statements(children.at(-1)!)), range },
      ];
    case "IfStatement":
      return branches(children, node);
    case "ForStatement": {
      const [targets, rest] = split(children.slice(1), "in") as [Node[], Node[]];
      if (!isPattern(targets) || rest.some(({ name }) => name === "else")) return [unsupportedStatement(node)];
      return [
        {
          kind: "for",
          pattern: pattern(targets),
          over: tuple(rest.slice(0, -1)),
          body: statements(rest.at(-1)!),
          range,
        },
      ];
    }
    default:
      return [unsupportedStatement(node)];
  }
}

function branches([keyword, condition, body, ...rest]: readonly Node[], whole: Node): Statement[] {
  if (!keyword || !condition) return [];
  if (keyword.name === "else") return statements(condition);
  const [whenTrue, whenFalse] = [statements(body!), branches(rest, whole)];
  return [{ kind: "if", condition: expression(condition), whenTrue, whenFalse, range: whole.range }];
}

function imports({ children, range }: Node): Statement[] {
  const wordsOf = (nodes: readonly Node[]): string[] =>
    nodes.filter(({ name }) => name === "VariableName").map(({ text }) => text);
  const at = children.findIndex(({ name }) => name === "import");
  const from = wordsOf(children.slice(0, at));
  return split(children.slice(at + 1)).flatMap((run): Statement[] => {
    const [imported = [], alias] = split(run, "as").map(wordsOf);
    // `import a.b` binds only `a`.
    const named = alias ? imported : imported.slice(0, 1);
    const [root = "", ...rest] = [...from, ...named];
    const value: Expression = { kind: "module", path: [root.replace(/^pulumi_/, ""), ...rest], range };
    return named[0] ? [{ kind: "declare", pattern: alias?.[0] ?? named[0], value, range }] : [];
  });
}

function isPattern(nodes: readonly Node[]): boolean {
  return nodes.every(
    ({ name, children }) =>
      name === "," || name === "VariableName" || (name === "TupleExpression" && isPattern(children)),
  );
}

function pattern(nodes: readonly Node[]): Pattern {
  const [first] = nodes as [Node];
  if (nodes.length > 1) return split(nodes).map((run, key) => ({ key, pattern: pattern(run) }));
  return first.name === "TupleExpression" ? pattern(first.children) : first.text;
}

function functionOf(node: Node, body: readonly Statement[]): Expression {
  const parameters = node.children.find(({ name }) => name === "ParamList")?.children ?? [];
  if (!isPattern(parameters)) return unsupported(node, "default or rest parameters");
  return { kind: "function", parameters: split(parameters).map(pattern), body, range: node.range };
}

/** One expression, or several with commas between them. */
function tuple(nodes: readonly Node[]): Expression {
  const range = spanning(nodes[0]!.range, nodes.at(-1)!.range);
  return nodes.length === 1 ? expression(nodes[0]!) : { kind: "list", items: split(nodes).map(item), range };
}

function item(run: readonly Node[]): Item {
  return { value: expression(run.at(-1)!), spread: run[0]!.name === "*" };
}

function entry(run: readonly Node[]): RecordEntry {
  return { key: run.length === 3 ? expression(run[0]!) : undefined, value: expression(run.at(-1)!) };
}

function comprehension(nodes: readonly Node[], whole: Node): Expression {
  const [head, ...loops] = split(nodes, "for") as [Node[], ...Node[][]];
  const clauses: Clause[] = [];
  for (const loop of loops) {
    const [targets, rest] = split(loop, "in") as [Node[], Node[]];
    const [over, ...conditions] = split(rest, "if").map(tuple);
    if (!isPattern(targets) || !over) return unsupported(whole);
    clauses.push({ pattern: pattern(targets), value: over }, ...conditions.map((value) => ({ value })));
  }
  return { kind: "comprehension", clauses, entry: entry(head), range: whole.range };
}

function call(node: Node): Expression {
  const [callee, list] = node.children as [Node, Node];
  const common = { kind: "call", callee: expression(callee), range: node.range } as const;
  if (list.children.some(({ name }) => name === "for")) {
    return { ...common, items: [{ value: comprehension(list.children, list) }], keywords: [] };
  }
  const isKeyword = ([first, second]: readonly Node[]): boolean => first!.name === "**" || second?.name === "AssignOp";
  const runs = split(list.children);
  const keywords = runs.filter(isKeyword).map((run): RecordEntry => {
    return { key: run.length === 3 ? literal(run[0]!.text, run[0]!) : undefined, value: expression(run.at(-1)!) };
  });
  return { ...common, items: runs.filter((run) => !isKeyword(run)).map(item), keywords };
}

function string(node: Node): Expression {
  const [opening, prefix = "", quote = ""] = /^(\w*)("""|'''|"|')/.exec(node.text)!;
  if (/b/i.test(prefix)) return unsupported(node, "bytes");
  const read = (text: string): string => (/r/i.test(prefix) ? text : unescape(text, true));
  if (node.name === "String") return literal(read(node.text.slice(opening.length, -quote.length)), node);
  return template(
    node,
    { start: opening.length, end: -quote.length, hole: "FormatReplacement" },
    (text) => read(text.replaceAll(/([{}])\1/g, "$1")),
    (hole) => (hole.children.length === 1 ? expression(hole.children[0]!) : unsupported(hole, "format specifications")),
  );
}

function expression(node: Node): Expression {
  const { children, text, range } = node;
  const [first, second, third] = children as [Node, Node, Node];
  switch (node.name) {
    case "String":
    case "FormatString":
      return string(node);
    case "ContinuedString":
      return { kind: "template", parts: children.map(string), range };
    case "Number":
      return /j$/i.test(text) ? unsupported(node, "complex numbers") : literal(Number(text.replaceAll("_", "")), node);
    case "Boolean":
      return literal(text === "True", node);
    case "None":
      return literal(null, node);
    case "VariableName":
      return { kind: "name", name: text, range };
    case "ArrayExpression":
    case "TupleExpression":
      return { kind: "list", items: split(inBrackets(node)).map(item), range };
    case "DictionaryExpression":
      return { kind: "record", entries: split(children).map(entry), range };
    case "ArrayComprehensionExpression":
    case "DictionaryComprehensionExpression":
    case "ComprehensionExpression":
      return comprehension(inBrackets(node), node);
    case "MemberExpression": {
      const key = second.name === "." ? literal(third.text, third) : tuple(inBrackets(second));
      return { kind: "member", object: expression(first), key, range };
    }
    case "CallExpression":
      return call(node);
    case "LambdaExpression":
      return functionOf(node, [{ kind: "return", value: expression(children.at(-1)!), range }]);
    case "ParenthesizedExpression":
      return expression(first);
    case "UnaryExpression":
      return operation(first.text, [expression(second)], node);
    case "BinaryExpression": {
      const operator = children
        .slice(1, -1)
        .map((word) => word.text)
        .join(" ");
      return operation(
        { is: "==", "is not": "!=" }[operator] ?? operator,
        [first, children.at(-1)!].map(expression),
        node,
      );
    }
    case "ConditionalExpression":
      return operation("if", [third, first, children[4]!].map(expression), node);
    default:
      return unsupported(node);
  }
}
