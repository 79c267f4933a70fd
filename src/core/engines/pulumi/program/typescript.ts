import { parser } from "@lezer/javascript";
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
import type { RecordEntry, Expression, Item, Pattern, Program, Statement } from "./tree.ts";

const typescript = parser.configure({ dialect: "ts" });

export function readTypeScript(file: string, text: string): Program {
  // The grammar lacks `import x = require(…)`. A declaration of the same length means the same.
  const source = text.replaceAll(/^import(?= +[\w$]+ *= *require\b)/gm, "const ");
  const { root, syntaxErrors } = readTree(typescript, file, source);
  if (syntaxErrors.length > 0) return { language: "typescript", statements: [], syntaxErrors };
  // Functions can be called before the line that declares them.
  const isFunction = ({ name }: Node): boolean => name === "FunctionDeclaration";
  const nodes = [...root.children.filter(isFunction), ...root.children.filter((node) => !isFunction(node))];
  return { language: "typescript", statements: nodes.flatMap(statements), syntaxErrors };
}

function statements(node: Node): Statement[] {
  const { children, range } = node;
  const [first, second] = children;
  switch (node.name) {
    case "InterfaceDeclaration":
    case "TypeAliasDeclaration":
    case "Hashbang":
      return [];
    case "Block":
      return children.flatMap(statements);
    case "ImportDeclaration":
      return imports(node);
    case "ExportDeclaration":
      return exportsOf(node);
    case "VariableDeclaration":
      return split(children.slice(1)).map(([target, , value]) => ({
        kind: "declare",
        pattern: pattern(target!),
        value: !isPlainPattern(target!) ? unsupported(target!) : value ? expression(value) : literal(undefined, node),
        range,
      }));
    case "FunctionDeclaration":
      return [{ kind: "declare", pattern: children.at(-3)!.text, value: functionOf(node), range }];
    case "ExpressionStatement":
      return [
        first!.name === "AssignmentExpression" ? assignment(first!) : { kind: "do", value: expression(first!), range },
      ];
    case "ReturnStatement":
      return [{ kind: "return", value: second ? expression(second) : literal(undefined, node), range }];
    case "IfStatement": {
      const [whenTrue, whenFalse] = [children[2], children[4]].map((branch) => (branch ? statements(branch) : []));
      return [{ kind: "if", condition: expression(second!), whenTrue: whenTrue!, whenFalse: whenFalse!, range }];
    }
    case "ForStatement":
      return [loop(node)];
    default:
      return [unsupportedStatement(node)];
  }
}

function moduleOf(source: Node): Expression {
  const path = source.text
    .slice(1, -1)
    .replace(/^@pulumi\//, "")
    .split("/");
  return { kind: "module", path, range: source.range };
}

function member(object: Expression, name: Node, { range }: Node): Expression {
  return { kind: "member", object, key: literal(name.text, name), range };
}

function imports(node: Node): Statement[] {
  const module = moduleOf(node.children.findLast(({ name }) => name === "String")!);
  const declare = (name: Node, value: Expression): Statement => ({
    kind: "declare",
    pattern: name.text,
    value,
    range: node.range,
  });
  return node.children.flatMap((child) => {
    if (child.name === "VariableDefinition") return [declare(child, module)];
    if (child.name !== "ImportGroup") return [];
    return split(child.children).map((names) => declare(names.at(-1)!, member(module, names[0]!, child)));
  });
}

function exportsOf(node: Node): Statement[] {
  const { range } = node;
  const exported = node.children[1]!;
  if (exported.name === "ExportGroup") {
    return split(exported.children).map((names) => ({
      kind: "export",
      name: names.at(-1)!.text,
      value: expression(names[0]!),
      range,
    }));
  }
  if (!exported.name.endsWith("Declaration")) return [unsupportedStatement(node)];
  return statements(exported).flatMap((statement): Statement[] => {
    if (statement.kind !== "declare" || typeof statement.pattern !== "string") return [statement];
    const name = statement.pattern;
    return [statement, { kind: "export", name, value: { kind: "name", name, range }, range }];
  });
}

function assignment(node: Node): Statement {
  const [target, operator, value] = node.children as [Node, Node, Node];
  const { range } = node;
  const exported = /^(?:module\.)?exports\.([\w$]+)$/.exec(target.text)?.[1];
  if (operator.name !== "Equals") return unsupportedStatement(node);
  if (exported) return { kind: "export", name: exported, value: expression(value), range };
  if (target.name !== "VariableName") return unsupportedStatement(node);
  return { kind: "assign", name: target.text, value: expression(value), range };
}

/** `for (const x of xs)`, and the counting loop `for (let i = A; i < B; i++)`. */
function loop(node: Node): Statement {
  const [, head, block] = node.children as [Node, Node, Node];
  const { range } = node;
  const body = statements(block);
  if (head.name === "ForOfSpec" && isPlainPattern(head.children.at(-3)!)) {
    return {
      kind: "for",
      pattern: pattern(head.children.at(-3)!),
      over: expression(head.children.at(-1)!),
      body,
      range,
    };
  }
  const [start, test, step] = head.children;
  const [, counter, , first] = start?.children ?? [];
  const [tested, comparison, bound] = test?.children ?? [];
  if (!counter || !first || !bound || tested?.text !== counter.text || step?.text !== `${counter.text}++`)
    return unsupportedStatement(node);
  if (comparison?.text !== "<" && comparison?.text !== "<=") return unsupportedStatement(node);
  const end =
    comparison.text === "<" ? expression(bound) : operation("+", [expression(bound), literal(1, bound)], bound);
  return { kind: "for", pattern: counter.text, over: operation("range", [expression(first), end], head), body, range };
}

function pattern(node: Node): Pattern {
  if (node.name === "ArrayPattern")
    return split(inBrackets(node)).map(([item], key) => ({ key, pattern: pattern(item!) }));
  if (node.name !== "ObjectPattern") return node.text;
  return split(node.children).map(([property]) => {
    const [key, , target] = property!.children;
    return { key: key!.text, pattern: pattern(target ?? key!) };
  });
}

/** Defaults, rest parts and holes would each need a rule of their own. */
function isPlainPattern({ name, text, children }: Node): boolean {
  const hasHole = name === "ArrayPattern" && /[[,]\s*,/.test(text);
  return name !== "Equals" && name !== "Spread" && !hasHole && children.every(isPlainPattern);
}

function functionOf(node: Node): Expression {
  const parameters = node.children.find(({ name }) => name === "ParamList")!;
  const result = node.children.at(-1)!;
  if (node.children[0]!.name === "async") return unsupported(node, "async functions");
  if (!isPlainPattern(parameters)) return unsupported(parameters, "default or rest parameters");
  const body: Statement[] =
    result.name === "Block" ? statements(result) : [{ kind: "return", value: expression(result), range: result.range }];
  return {
    kind: "function",
    parameters: split(parameters.children).map(([first]) => pattern(first!)),
    body,
    range: node.range,
  };
}

function items(nodes: readonly Node[]): Item[] {
  return split(nodes).map((run) => ({ value: expression(run.at(-1)!), spread: run[0]!.name === "Spread" }));
}

function entry(property: Node): RecordEntry {
  const [first, second] = property.children as [Node, Node | undefined];
  const last = property.children.at(-1)!;
  if (first.name === "Spread") return { value: expression(last) };
  if (!second)
    return { key: literal(first.text, first), value: { kind: "name", name: first.text, range: first.range } };
  const key =
    first.name === "[" ? expression(second) : first.name === "String" ? expression(first) : literal(first.text, first);
  return { key, value: last.name === "Block" ? unsupported(property, "methods") : expression(last) };
}

function call(node: Node): Expression {
  const [callee, list] = node.children.filter(({ name }) => name !== "new") as [Node, Node | undefined];
  const [source] = list?.children ?? [];
  if (callee.text === "require" && source?.name === "String") return moduleOf(source);
  return {
    kind: "call",
    callee: expression(callee),
    items: items(list?.children ?? []),
    keywords: [],
    range: node.range,
  };
}

const OPERATORS = new Map(Object.entries({ "===": "==", "!==": "!=", "&&": "and", "||": "or", "!": "not" }));

function expression(node: Node): Expression {
  const { children, text, range } = node;
  const [first, second, third] = children as [Node, Node, Node];
  switch (node.name) {
    case "String":
      return literal(unescape(text.slice(1, -1), false), node);
    case "Number":
      return text.endsWith("n") ? unsupported(node, "big integers") : literal(Number(text.replaceAll("_", "")), node);
    case "BooleanLiteral":
      return literal(text === "true", node);
    case "null":
    case "VariableName":
      if (text === "null") return literal(null, node);
      return text === "undefined" ? literal(undefined, node) : { kind: "name", name: text, range };
    case "TemplateString": {
      const layout = { start: 1, end: -1, hole: "Interpolation" };
      return template(
        node,
        layout,
        (part) => unescape(part, false),
        (hole) => expression(hole.children[0]!),
      );
    }
    case "TaggedTemplateExpression": {
      const tagged = expression(second);
      const parts = tagged.kind === "template" ? tagged.parts : [];
      return { kind: "call", callee: expression(first), items: parts.map((value) => ({ value })), keywords: [], range };
    }
    case "ArrayExpression":
      return { kind: "list", items: items(inBrackets(node)), range };
    case "ObjectExpression":
      return { kind: "record", entries: split(children).map(([property]) => entry(property!)), range };
    case "MemberExpression":
      if (children.at(-1)!.name === "PropertyName") return member(expression(first), children.at(-1)!, node);
      return { kind: "member", object: expression(first), key: expression(children.at(-2)!), range };
    case "CallExpression":
    case "NewExpression":
      return call(node);
    case "ArrowFunction":
    case "FunctionExpression":
      return functionOf(node);
    case "ParenthesizedExpression":
    case "InstantiationExpression":
      return expression(first);
    case "PrefixCast":
      return expression(children.at(-1)!);
    case "PostfixExpression":
      return second.text === "!" ? expression(first) : unsupported(node, `the operator ${second.text}`);
    case "UnaryExpression":
      return operation(OPERATORS.get(first.text) ?? first.text, [expression(second)], node);
    case "BinaryExpression":
      if (second.name === "as" || second.name === "satisfies") return expression(first);
      return operation(OPERATORS.get(second.text) ?? second.text, [expression(first), expression(third)], node);
    case "ConditionalExpression":
      return operation("if", [first, third, children[4]!].map(expression), node);
    default:
      return unsupported(node);
  }
}
