import { append, type Range } from "../../base/index.ts";
import { childrenOf, visitExpression, type Expression, type StringLiteral } from "../../syntax/index.ts";
import { isCommonWord, isSecretFile, isSecretName, looksRandom, mayBePartOfSecret, mayBeSecret } from "../looks.ts";
import type { SecretSpan } from "../secret.ts";
import { Flow, scopeOfLoop, scopeWithin, type Demand, type Scope } from "./flow.ts";
import { FORMAT_VERB, spansOf, type Literal } from "./literal-spans.ts";
import { bodiesIn, isPlainParameter, isSecretIn, type Bodies, type SecretSchemas } from "./schemas.ts";
import { givenTree, membersNamed, membersOf, textOf, type SourceModule, type Sources } from "./sources.ts";

export interface ConfigurationSecrets {
  /** By the id of their text. */
  readonly spans: ReadonlyMap<string, readonly SecretSpan[]>;
  /** Pieces of secrets that are left alone, since the plan prints them anyway. */
  readonly spared: readonly { readonly id: string; readonly span: SecretSpan }[];
  /** The root variables that are a secret, whether or not they are declared sensitive. */
  readonly variables: ReadonlySet<string>;
  /** Attributes that a secret is made from and that only the state has, as `random_string.a.result`, with the reason. */
  readonly attributes: ReadonlyMap<string, string>;
}

export function isDeclaredSecret(declaration: Expression): boolean {
  return ["sensitive", "ephemeral"].some((mark) =>
    membersNamed(declaration, mark).some((value) => textOf(value) !== "false"),
  );
}

/** Finds the places that take a secret, and follows each back to the text that gives it. */
export function secretsInConfiguration(
  sources: Sources,
  schemas: SecretSchemas,
  sensitiveNames: ReadonlySet<string>,
  filesReadAt: (call: Range) => readonly string[],
): ConfigurationSecrets {
  const search = new Search(sources, schemas, sensitiveNames, filesReadAt);
  return { spans: search.spans(), spared: search.spared, variables: search.variables, attributes: search.attributes };
}

/** These say how a block is planned, and are no value of it. */
const META_ARGUMENTS = new Set(["count", "depends_on", "provider", "providers", "lifecycle"]);

class Search {
  readonly attributes = new Map<string, string>();
  readonly spared: { readonly id: string; readonly span: SecretSpan }[] = [];
  readonly variables = new Set<string>();
  private readonly demands = new Map<Literal, Demand[]>();
  private readonly keys = new Map<StringLiteral, Demand>();
  /** The arguments that a plan prints. */
  private readonly printed: [Expression, Scope][] = [];
  private readonly secretExpressions = new Set<Expression>();
  private readonly flow: Flow;
  private readonly sources: Sources;
  private readonly schemas: SecretSchemas;
  private readonly sensitiveNames: ReadonlySet<string>;
  private readonly filesReadAt: (call: Range) => readonly string[];

  constructor(
    sources: Sources,
    schemas: SecretSchemas,
    sensitiveNames: ReadonlySet<string>,
    filesReadAt: (call: Range) => readonly string[],
  ) {
    this.sources = sources;
    this.schemas = schemas;
    this.sensitiveNames = sensitiveNames;
    this.filesReadAt = filesReadAt;
    this.flow = new Flow(sources, filesReadAt, {
      literal: (literal, demand) => append(this.demands, literal, demand),
      variable: (name, { isGuess, isPiece, isElement }) => {
        if (!isGuess && !isPiece && !isElement) this.variables.add(name);
      },
      key: (key, demand) => this.keys.set(key, demand),
      attribute: (resource, name, { what, isPiece, isElement, isGuess }) => {
        const isMadeUp = /^random_(?!pet|shuffle)/.test(resource) && !isGuess;
        const isWhole = !isPiece && !isElement && !/^(?:id|arn|name)$|_(?:id|arn|name)$/.test(name);
        const address = resource.replace(/^data\./, "");
        if (isMadeUp || isWhole) this.attributes.set(`${address}.${resource.startsWith("random_") ? "*" : name}`, what);
      },
    });
    for (const module of sources.modules.values()) this.module(module);
    this.givenValues();
  }

  private follow(expression: Expression, scope: Scope, demand: Demand): void {
    if (!demand.isHunch) this.secretExpressions.add(expression);
    this.flow.follow(expression, scope, demand);
  }

  private module(module: SourceModule): void {
    for (const [address, bodies] of module.declarations) {
      const [kind = "", name = ""] = address.split(".");
      for (const body of bodies) {
        const scope = kind === "local" ? { module } : scopeWithin(body, { module });
        if (kind === "var") this.variable(name, body, module);
        else if (kind === "output") this.output(name, body, scope);
        else if (kind === "local") this.named(name, body, scope);
        else if (kind === "module") this.expression(body, scope);
        else if (kind === "data" || kind === "ephemeral")
          this.resource(address, this.schemas.ofResource("data", name), body, scope);
        else this.resource(address, this.schemas.ofResource("managed", kind), body, scope);
      }
    }
    for (const [type, body] of module.others) {
      if (type === "provider") for (const [name, block] of membersOf(body)) this.provider(name, block, { module });
      else if (type === "import") this.imported(body, { module });
      else this.expression(body, { module });
    }
  }

  private variable(name: string, body: Expression, module: SourceModule): void {
    if (isDeclaredSecret(body))
      this.flow.followVariable(name, module, { what: `the sensitive variable ${name}`, hasKeys: true });
    else if (isSecretName(name))
      this.flow.followVariable(name, module, { what: `the variable ${name}`, isGuess: true });
    // A validation may name an earlier password, to refuse it.
    for (const condition of isDeclaredSecret(body) ? membersNamed(body, "validation", "condition") : []) {
      visitExpression(condition, (part) => {
        if (part.kind === "binary" && part.left.kind === "traversal" && part.right.kind === "string")
          this.follow(part.right, { module }, { what: `a value that ${name} is compared with`, isGuess: true });
      });
    }
    for (const [argument, value] of membersOf(body)) if (argument !== "validation") this.expression(value, { module });
  }

  /** A random value is imported by giving the value itself. */
  private imported(body: Expression, scope: Scope): void {
    const { file, start, end } = membersNamed(body, "to")[0]?.range ?? body.range;
    if (!/\brandom_(?:password|string|bytes)\./.test(this.sources.texts.get(file)!.text.slice(start, end))) return;
    for (const id of membersNamed(body, "id"))
      this.follow(id, scopeWithin(body, scope), { what: "an imported password" });
  }

  private output(name: string, body: Expression, scope: Scope): void {
    for (const value of membersNamed(body, "value")) {
      if (isDeclaredSecret(body)) this.follow(value, scope, { what: `the sensitive output ${name}` });
      this.named(name, value, scope);
    }
  }

  private resource(address: string, schemas: Bodies, body: Expression, scope: Scope): void {
    const isPiece = isPlainParameter(address.split(".")[0]!, textOf(membersNamed(body, "type")[0]));
    this.arguments(body, schemas, scope, (path) => ({ what: `the sensitive argument ${address}.${path}`, isPiece }));
    this.expression(body, scope);
  }

  /** A provider that whyplan has no schema for may call its credential anything. */
  private provider(name: string, body: Expression, scope: Scope): void {
    const schemas = this.schemas.ofProvider(name);
    const demandFor = (path: string): Demand => ({ what: `the credential ${path} of the provider ${name}` });
    this.arguments(body, schemas, scope, demandFor);
    for (const [argument, value] of membersOf(body)) {
      if (/(?:key|token|secret|password)$/.test(argument) && isSecretName(argument))
        this.follow(value, scope, demandFor(argument));
      else if (argument === "assume_role")
        for (const id of membersNamed(value, "external_id")) this.named("secret", id, scope);
      else if (schemas.length === 0 && !/(?:id|url|host|endpoint|address|region|name|alias|version)$/.test(argument))
        this.follow(value, scope, {
          what: `the argument ${argument} of the provider ${name}`,
          isGuess: true,
          isHunch: true,
          isPiece: true,
        });
    }
    this.expression(body, scope);
  }

  private arguments(body: Expression, schemas: Bodies, scope: Scope, demandFor: (path: string) => Demand): void {
    const member = (name: string, value: Expression, within: Scope): void => {
      const inner = bodiesIn(schemas, name);
      if (isSecretIn(schemas, name)) this.follow(value, within, demandFor(name));
      else if (inner.length > 0 && membersOf(value).length > 0)
        this.arguments(value, inner, within, (path) => demandFor(`${name}.${path}`));
      else if (!META_ARGUMENTS.has(name) && name !== "for_each") this.printed.push([value, within]);
    };
    for (const [name, value] of membersOf(body)) {
      if (name !== "dynamic") member(name, value, scope);
      else for (const [type, content, within] of dynamicBlocks(value, scope)) member(type, content, within);
    }
  }

  private named(name: string, value: Expression, scope: Scope): void {
    if (isSecretName(name)) this.follow(value, scope, { what: `the value of ${name}`, isGuess: true });
    this.expression(value, scope);
  }

  /** Looks inside for `sensitive()`, for keys with a secret's name, and for `{ name = "DB_PASSWORD", value = … }`. */
  private expression(expression: Expression, scope: Scope): void {
    if (expression.kind === "call" && expression.name === "sensitive")
      this.follow(expression, scope, { what: "a value that is marked with sensitive()", hasKeys: true });
    if (expression.kind !== "object") {
      const within = expression.kind === "for" ? scopeOfLoop(expression, scope) : scope;
      for (const child of childrenOf(expression)) this.expression(child, within);
      return;
    }
    const members = membersOf(expression);
    const label = textOf(members.find(([name]) => /^(?:name|key|parameter_?key)$/i.test(name))?.[1]);
    const isKubernetesSecret = members.some(([name, value]) => name === "kind" && textOf(value) === "Secret");
    for (const [name, value] of members) {
      if (name === "dynamic")
        for (const [, content, within] of dynamicBlocks(value, scope)) this.expression(content, within);
      if (name === "set_sensitive" || (isKubernetesSecret && /^(?:data|stringData)$/.test(name)))
        for (const [key, inner] of membersOf(value))
          if (key !== "name") this.follow(inner, scope, { what: `a value in ${name}` });
      this.named(label && /^(?:parameter_?)?value$/i.test(name) ? label : name, value, scope);
    }
  }

  private givenValues(): void {
    const { root, given, texts, trees, damaged, dataTree } = this.sources;
    const scope = { module: root };
    for (const [name, values] of given) {
      for (const value of values) {
        // With no declaration, nothing says that it is harmless, and no plan needs it.
        if (root.declared(`var.${name}`).length === 0)
          this.follow(value, scope, {
            what: `the value of ${name}, which is not declared`,
            isPiece: !isSecretName(name),
          });
        if (damaged.size > 0 && this.sensitiveNames.has(name))
          this.follow(value, scope, { what: `the sensitive variable ${name}` });
        if (texts.get(value.range.file)?.role === "environment")
          this.follow(value, scope, { what: "a value from the environment", hasKeys: true });
        this.expression(value, scope);
      }
    }
    for (const text of texts.values()) {
      const { id, role, gives = "" } = text;
      if (role === "expression" && !/^var\.[\w-]+$/.test(gives)) this.givenAttribute(gives, givenTree(text), scope);
      const data = role === "file" && !trees.has(id) ? dataTree(text) : undefined;
      if (data && isSecretFile(id))
        this.follow(data, scope, { what: "a file that is called like a secret", isGuess: true });
      if (data) this.expression(data, scope);
    }
  }

  /** A stand-in or a drifted value, which is named by its address and attribute. */
  private givenAttribute(address: string, value: Expression, scope: Scope): void {
    const local = address.replaceAll(/\[.*?\]/g, "").replace(/^(?:module\.[\w-]+\.)+(?=.+\..+\.)/, "");
    const [type = "", name = "", ...path] = local.replace(/^data\./, "").split(".");
    const body = path.reduceRight<Expression>(
      (inner, key) => ({
        kind: "object",
        range: value.range,
        items: [{ key: { kind: "string", value: key, range: value.range }, value: inner }],
      }),
      value,
    );
    const schemas = this.schemas.ofResource(local.startsWith("data.") ? "data" : "managed", type);
    this.arguments(body, schemas, scope, (attribute) => ({
      what: `the sensitive attribute ${type}.${name}.${attribute}`,
    }));
    const what = this.attributes.get(`${type}.${name}.${path[0]}`) ?? this.attributes.get(`${type}.${name}.*`);
    if (what) this.follow(value, scope, { what });
    this.named(path.at(-1) ?? name, value, scope);
    // Only the plan knows what becomes of a made-up file or module output.
    if (/^(?:file\(|module\.)/.test(address))
      this.follow(value, scope, { what: `the stand-in for ${address}`, isGuess: true, isHunch: true, isPiece: true });
  }

  spans(): Map<string, SecretSpan[]> {
    const spans = new Map<string, SecretSpan[]>();
    const spansFor = (literal: Literal, what: string, isPiece: boolean): SecretSpan[] =>
      spansOf(literal, this.sources.texts.get(literal.range.file)!.text).map((span) => ({ ...span, what, isPiece }));
    const add = (literal: Literal, what: string, isPiece: boolean): void =>
      spansFor(literal, what, isPiece).forEach((span) => append(spans, literal.range.file, span));
    let printed: ReadonlySet<Literal> | undefined;
    for (const [literal, demands] of this.demands) {
      const value = literal.kind === "string" ? literal.value : literal.text;
      const holding = demands.filter((demand) => holdsFor(demand, literal, value));
      const whole =
        holding.find(({ isPiece, isGuess }) => !isPiece && !isGuess) ??
        holding.find(({ isPiece, isElement }) => !isPiece && !isElement);
      if (whole)
        add(
          literal,
          whole.what,
          Boolean(whole.isElement) && value.length < 12 && !looksRandom(value) && !whole.hasKeys,
        );
      else if (holding[0] && (looksRandom(value) || !(printed ??= this.printedLiterals()).has(literal)))
        add(literal, `a part of ${holding[0].what}`, true);
      else if (holding[0])
        for (const span of spansFor(literal, `a part of ${holding[0].what}`, true))
          this.spared.push({ id: literal.range.file, span });
    }
    const words = this.keys.size > 0 ? this.wordsInCode() : new Set();
    for (const [key, { what }] of this.keys)
      if (
        !this.demands.has(key) &&
        (looksRandom(key.value) ||
          (key.value.length >= 4 && !isCommonWord(key.value) && !words.has(key.value) && !isSecretName(key.value)))
      )
        add(key, `a key in ${what}`, false);
    return spans;
  }

  /** What the plan shows anyway, such as the name of an environment, is no secret for being a part of one. */
  private printedLiterals(): Set<Literal> {
    const literals = new Set<Literal>();
    const flow = new Flow(this.sources, this.filesReadAt, {
      literal: (literal) => void literals.add(literal),
      stopsAt: (expression) => this.secretExpressions.has(expression),
    });
    for (const [expression, scope] of this.printed) flow.follow(expression, scope, { what: "" });
    return literals;
  }

  /** The names and strings in the configuration, other than the keys of secret maps. A key among them is structure. */
  private wordsInCode(): Set<string> {
    const words = new Set<string>();
    for (const tree of this.sources.trees.values()) {
      visitExpression(tree, (part) => {
        if (part.kind === "string" && !this.keys.has(part)) words.add(part.value);
        if (part.kind !== "traversal" && part.kind !== "relative") return;
        for (const step of part.steps) words.add(step.kind === "attribute" ? step.name : (textOf(step.key) ?? ""));
      });
    }
    return words;
  }
}

function dynamicBlocks(dynamic: Expression, scope: Scope): [type: string, content: Expression, scope: Scope][] {
  return membersOf(dynamic).flatMap(([type, block]) => {
    const [iterator] = membersNamed(block, "iterator");
    const within = scopeWithin(block, scope, iterator?.kind === "traversal" ? iterator.root : type);
    return membersNamed(block, "content").map((content): [string, Expression, Scope] => [type, content, within]);
  });
}

/** A guess from a name holds for that name's own string. Further in, the value has to look the part too. */
function holdsFor({ isGuess, isHunch, isPiece, isElement }: Demand, literal: Literal, value: string): boolean {
  if (literal.kind === "number")
    return isGuess ? !isPiece && !isElement && value.length >= 4 : !isPiece || value.length >= 4;
  if (!isGuess) return !isPiece || /[\p{L}\p{N}]/u.test(value.replaceAll(FORMAT_VERB, ""));
  if (isHunch) return mayBeSecret(value) && looksRandom(value);
  return isPiece || isElement ? mayBePartOfSecret(value) : mayBeSecret(value);
}
