import { append, LimitExceeded, type Range } from "../../base/index.ts";
import { isLocalSource, joinFolders, treesIn, type Configuration } from "../../config/index.ts";
import type { Release } from "../../releases/index.ts";
import { isConfigurationFile } from "../../session/index.ts";
import { parseHcl1File } from "../../syntax/hcl1/index.ts";
import { parseJsonValue } from "../../syntax/json/value.ts";
import {
  parseExpression,
  parseFile,
  parseTemplate,
  type Body,
  type Expression,
  type ObjectItem,
} from "../../syntax/index.ts";
import type { ScenarioText } from "../texts.ts";

// The texts of a scenario as trees. They are taken as written, not as loaded, so that a secret is also found in a block
// that has a mistake, is overridden, or has no instance. Blocks become objects, as in Terraform's JSON syntax.

export type Member = readonly [name: string, value: Expression, key: Expression];

/** A list of objects is taken as one, since JSON and HCL 1 write repeated blocks so. */
export function membersOf(expression: Expression): Member[] {
  if (expression.kind === "tuple") return expression.items.flatMap(membersOf);
  if (expression.kind !== "object") return [];
  return expression.items.map(({ key, value }) => [key.kind === "string" ? key.value : "", value, key]);
}

export function membersNamed(expression: Expression, ...path: string[]): Expression[] {
  const named = (within: Expression, name: string): Expression[] =>
    membersOf(within).flatMap(([key, value]) => (key === name ? [value] : []));
  return path.reduce((found, name) => found.flatMap((within) => named(within, name)), [expression]);
}

export function textOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "bool") return String(expression.value);
  return expression?.kind === "string" ? expression.value : undefined;
}

function item(name: string, range: Range, value: Expression): ObjectItem {
  return { key: { kind: "string", value: name, bare: true, range }, value };
}

function asObject({ attributes, blocks, range }: Body): Expression {
  const labelled = blocks.map(({ type, typeRange, labels, labelRanges, body }) => {
    const inner = labels.reduceRight<Expression>(
      (value, label, index) => ({
        kind: "object",
        items: [item(label, labelRanges[index]!, value)],
        range: body.range,
      }),
      asObject(body),
    );
    return item(type, typeRange, inner);
  });
  return {
    kind: "object",
    items: [...attributes.map(({ name, nameRange, value }) => item(name, nameRange, value)), ...labelled],
    range,
  };
}

/** What a tree cannot be made of is left to the patterns. */
function withinLimits(parse: () => Expression | undefined): Expression | undefined {
  try {
    return parse();
  } catch (problem) {
    if (problem instanceof LimitExceeded || problem instanceof RangeError) return undefined;
    throw problem;
  }
}

/** A JSON or YAML file, if it is a sound one. */
export type DataTree = (source: ScenarioText) => Expression | undefined;

/** The YAML parser is large, so it is loaded only if one of the texts needs it. */
export async function dataTreeFor(texts: readonly ScenarioText[]): Promise<DataTree> {
  const isYaml = ({ id }: ScenarioText): boolean => /\.ya?ml$/.test(id);
  const yaml = texts.some(isYaml) ? await import("./yaml.ts") : undefined;
  return (source) =>
    withinLimits(() => {
      const { id, text } = source;
      if (/^\s*[[{]/.test(text)) {
        const { tree, diagnostics } = parseJsonValue(id, text, (literal) => literal);
        if (diagnostics.length === 0) return tree;
      }
      return isYaml(source) ? yaml!.readYaml(id, text) : undefined;
    });
}

export function templateTree({ id, text }: ScenarioText): Expression | undefined {
  return withinLimits(() => {
    const { tree, diagnostics } = parseTemplate(id, text);
    return diagnostics.length === 0 ? tree : undefined;
  });
}

/** The whole text as one string. */
export function wholeText({ id, text }: ScenarioText): Expression {
  return { kind: "string", value: text, range: { file: id, start: 0, end: text.length } };
}

/** A stand-in or a drifted value is an expression. What `-var` takes is one only if it is a collection. */
export function givenTree(given: ScenarioText): Expression {
  if (given.role !== "expression" && !/^\s*[[{]/.test(given.text)) return wholeText(given);
  const parsed = withinLimits(() => {
    const { tree, diagnostics } = parseExpression(given.id, given.text);
    return diagnostics.length === 0 ? tree : undefined;
  });
  return parsed ?? wholeText(given);
}

/** The files of one folder. */
export class SourceModule {
  /** By how an expression names them: `var.a`, `local.b`, `module.c`, `data.aws_d.e`, `aws_f.g`; and `output.h`. */
  readonly declarations = new Map<string, Expression[]>();
  /** The top-level blocks that nothing refers to, such as providers. */
  readonly others: Member[] = [];
  /** By the name of the call. */
  readonly children = new Map<string, SourceModule[]>();
  readonly callers: { readonly module: SourceModule; readonly call: string }[] = [];
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  declared(name: string): readonly Expression[] {
    return this.declarations.get(name) ?? [];
  }

  add(file: Expression): void {
    for (const member of membersOf(file)) {
      const [type, body] = member;
      const prefix = PREFIXES.get(type);
      if (type === "check") for (const [, check] of membersOf(body)) this.add(check);
      else if (prefix === undefined) this.others.push(member);
      for (const [name, inner] of prefix === undefined ? [] : membersOf(body)) {
        if (!/^(?:resource|data|ephemeral)$/.test(type)) append(this.declarations, prefix + name, inner);
        else
          for (const [label, block] of membersOf(inner)) append(this.declarations, `${prefix}${name}.${label}`, block);
      }
    }
  }
}

const PREFIXES = new Map(
  Object.entries({
    variable: "var.",
    locals: "local.",
    module: "module.",
    output: "output.",
    data: "data.",
    ephemeral: "ephemeral.",
    resource: "",
  }),
);

export class Sources {
  readonly modules = new Map<string, SourceModule>();
  readonly root: SourceModule;
  /** What tfvars files, flags, the environment and stand-ins give to each root variable, whichever of them wins. */
  readonly given = new Map<string, Expression[]>();
  readonly texts: ReadonlyMap<string, ScenarioText>;
  /** The configuration and tfvars files, by path. */
  readonly trees = new Map<string, Expression>();
  /** Those of them with a mistake in their syntax, of which the tree may lack a part. */
  readonly damaged = new Set<string>();
  readonly dataTree: DataTree;

  constructor(
    texts: readonly ScenarioText[],
    dataTree: DataTree,
    varFiles: readonly string[],
    release: Release,
    configuration?: Configuration,
  ) {
    this.texts = new Map(texts.map((text) => [text.id, text]));
    this.dataTree = dataTree;
    this.root = this.moduleIn(".");
    for (const text of texts) {
      const { id, role, gives = "" } = text;
      if (role === "file" && isConfigurationFile(id))
        this.moduleIn(joinFolders(id, "..")).add(this.parse(text, release));
      else if (role === "file" && varFiles.includes(id))
        for (const [name, value] of membersOf(this.parse(text, release))) append(this.given, name, value);
      else if (role === "variable" || role === "environment") append(this.given, gives, givenTree(text));
      else if (role === "expression" && /^var\.[\w-]+$/.test(gives))
        append(this.given, gives.slice("var.".length), givenTree(text));
    }
    this.joinModules(configuration);
  }

  private moduleIn(folder: string): SourceModule {
    if (!this.modules.has(folder)) this.modules.set(folder, new SourceModule(folder));
    return this.modules.get(folder)!;
  }

  /** The release's own grammar is tried first. A file that only the other one reads is what many reports are about. */
  private parse(source: ScenarioText, release: Release): Expression {
    const { id, text } = source;
    const parsers = release.does("language") === "hcl2" ? [parseFile, parseHcl1File] : [parseHcl1File, parseFile];
    const sound = (parse: typeof parseHcl1File): Expression | undefined =>
      withinLimits(() => {
        const { tree, diagnostics } = parse(id, text);
        return diagnostics.length === 0 ? asObject(tree) : undefined;
      });
    let tree = sound(parsers[0]!) ?? sound(parsers[1]!);
    if (!tree) {
      this.damaged.add(id);
      tree = withinLimits(() => asObject(parseFile(id, text).tree)) ?? wholeText(source);
    }
    this.trees.set(id, tree);
    return tree;
  }

  private joinModules(configuration: Configuration | undefined): void {
    const join = (module: SourceModule | undefined, call: string, child: SourceModule | undefined): void => {
      if (!module || !child || module.children.get(call)?.includes(child)) return;
      append(module.children, call, child);
      child.callers.push({ module, call });
    };
    for (const { module, children } of configuration ? treesIn(configuration.root) : [])
      for (const [call, child] of children)
        join(this.modules.get(module.folder), call, this.modules.get(child.module.folder));
    for (const module of this.modules.values()) {
      for (const [name, [body]] of module.declarations) {
        const source = name.startsWith("module.") ? textOf(membersNamed(body!, "source")[0]) : undefined;
        if (source && isLocalSource(source))
          join(module, name.slice("module.".length), this.modules.get(joinFolders(module.folder, source)));
      }
    }
  }
}
