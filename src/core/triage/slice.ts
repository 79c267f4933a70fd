import { append, type Range } from "../base/index.ts";
import { parseReference, treesIn, type Module, type ModuleTree } from "../config/index.ts";
import { withoutKeys, type History } from "../explain/index.ts";
import { STATE_FILE, type Scenario } from "../session/index.ts";
import { declaredAddress, type InstanceAddress } from "../state/index.ts";
import { parseFile, visitBody, visitExpression, type Block, type Expression } from "../syntax/index.ts";
import { parseJson, printJson } from "../values/index.ts";
import { addressOf } from "./repair/assembly.ts";

// A fix is checked, and a release tried, on the part of a large configuration that a finding needs.

/** A top-level block, or one local value. The calls of one folder's module share its declarations. */
interface Declaration {
  readonly folder: string;
  /** Empty for what is always kept, such as a provider block. */
  readonly address: string;
  readonly range: Range;
  readonly needs: Set<Declaration>;
  readonly users: Set<Declaration>;
}

export interface Slice {
  /** What is left out is blanked, so every range holds as in the whole. */
  readonly scenario: () => Scenario;
  readonly isWhole: boolean;
  /** The number of resource instances in it. */
  readonly size: number;
}

const REMOVABLE = new Set(["resource", "data", "ephemeral", "module", "output", "variable", "check"]);

export class Slicer {
  private readonly scenario: Scenario;
  private readonly history: History;
  private readonly all: Declaration[] = [];
  private readonly named = new Map<string, Declaration[]>();
  private readonly states = new Map<string, State | undefined>();
  /** Some file is not in native syntax, so nothing can be left out. */
  private opaque: boolean;

  constructor(scenario: Scenario, history: History) {
    this.scenario = scenario;
    this.history = history;
    const root = history.configuration?.root;
    this.opaque = !root || history.release.does("language") === "terraform011";
    const trees = new Map(root && !this.opaque ? [...treesIn(root)].map((tree) => [tree.module.folder, tree]) : []);
    const links = [...trees.values()].flatMap((tree) => this.declare(tree));
    for (const link of links) link();
  }

  /** What the address needs. With `edited`, also all that the text at these ranges can affect, and what that needs. */
  slice(address: string, edited?: readonly { readonly range: Range; readonly text: string }[]): Slice {
    const whole = { scenario: () => this.scenario, isWhole: true, size: this.history.plan.resources.length };
    if (this.opaque) return whole;
    const texts = edited?.map(({ text }) => text).join("\n") ?? "";
    const mentioned = new Set(texts.match(/(?:data\.)?[\w-]+\.[\w-]+/g));
    const touched = this.all.filter(
      (each) =>
        mentioned.has(each.address) ||
        edited?.some(
          ({ range }) => range.file === each.range.file && range.end > each.range.start && range.start < each.range.end,
        ),
    );
    // An edit in tfvars or in a provider block can reach anything.
    if (touched.some((each) => each.address === "") || edited?.some(({ range }) => range.file.includes(".tfvars")))
      return whole;
    const seeds = [...this.declarationsOf(address), ...touched];
    const affected = edited ? reach(seeds, ({ users }) => users) : seeds;
    const settings = this.all.filter(
      (each) => each.address === "" || (each.folder === "." && each.address.startsWith("var.")),
    );
    const kept = reach([...affected, ...settings], ({ needs }) => needs);
    const isKept = (instance: InstanceAddress): boolean => {
      const declared = declaredAddress(instance);
      const declarations = this.declarationsOf(declared);
      return declarations.length > 0
        ? declarations.every((each) => kept.has(each))
        : declared === withoutKeys(address) || texts.includes(instance.name);
    };
    const instances = this.history.plan.resources.flatMap(({ instance }) => (isKept(instance) ? instance : []));
    return {
      isWhole: false,
      scenario: () =>
        this.without(
          this.all.filter((each) => !kept.has(each)),
          isKept,
        ),
      size: instances.length,
    };
  }

  /** The declaration of an address, after the module calls that lead to it. None if it is not declared. */
  private declarationsOf(address: string): Declaration[] {
    let [tree, rest] = [this.history.configuration!.root as ModuleTree | undefined, withoutKeys(address)];
    const found: Declaration[] = [];
    for (let call; tree && (call = /^module\.([^.]+)\./.exec(rest)); rest = rest.slice(call[0].length)) {
      found.push(...this.find(tree.module, `module.${call[1]}`));
      tree = tree.children.get(call[1]!);
    }
    const own = tree ? this.find(tree.module, rest) : [];
    return own.length > 0 ? [...found, ...own] : [];
  }

  private find({ folder }: Module, address: string): Declaration[] {
    return this.named.get(`${folder} ${address}`) ?? [];
  }

  private inside(tree: ModuleTree | undefined): Declaration[] {
    const folders = new Set(tree && [...treesIn(tree)].map(({ module }) => module.folder));
    return this.all.filter(({ folder }) => folders.has(folder));
  }

  /** Notes a module's declarations. Their references are followed later, by the functions that this returns. */
  private declare(tree: ModuleTree): (() => void)[] {
    const { folder } = tree.module;
    const start = folder === "." ? "" : `${folder}/`;
    const paths = [...this.history.files.keys()].filter(
      (path) => path.startsWith(start) && !path.includes("/", start.length),
    );
    this.opaque ||= paths.some((path) => /\.(?:tf|tofu)\.json$/.test(path));
    const add = (address: string, range: Range): Declaration => {
      const declaration = { folder, address, range, needs: new Set<Declaration>(), users: new Set<Declaration>() };
      this.all.push(declaration);
      append(this.named, `${folder} ${address}`, declaration);
      return declaration;
    };
    const blocks = paths.flatMap((path) =>
      /\.(?:tf|tofu)$/.test(path) ? parseFile(path, this.history.files.get(path)!).tree.blocks : [],
    );
    return blocks.flatMap((block) => {
      if (block.type === "locals")
        return block.body.attributes.map(({ name, range, value }) => {
          const local = add(`local.${name}`, range);
          return () => visitExpression(value, (expression) => this.follow(tree, local, expression));
        });
      const own = add(REMOVABLE.has(block.type) ? addressOf(block) : "", block.range);
      return () => this.link(tree, own, block);
    });
  }

  private link(tree: ModuleTree, own: Declaration, block: Block): void {
    visitBody(block.body, (expression) => this.follow(tree, own, expression));
    if (block.type !== "module") return;
    for (const inner of this.inside(tree.children.get(block.labels[0]!))) {
      if (inner.address !== "") depend(inner, own);
      if (inner.address.startsWith("var.")) own.needs.add(inner);
    }
  }

  private follow(tree: ModuleTree, user: Declaration, expression: Expression): void {
    const reference = expression.kind === "traversal" ? parseReference(expression) : undefined;
    if (!reference || reference.kind === "invalid") return;
    for (const used of this.find(tree.module, reference.address)) depend(user, used);
    const child = reference.kind === "module" ? tree.children.get(reference.name) : undefined;
    const output = reference.rest.find((step) => step.kind === "attribute");
    if (child)
      for (const used of output ? this.find(child.module, `output.${output.name}`) : this.inside(child))
        depend(user, used);
  }

  private without(dropped: readonly Declaration[], isKept: (instance: InstanceAddress) => boolean): Scenario {
    const files = new Map(this.history.files);
    const byFile = new Map<string, Range[]>();
    for (const { range } of dropped) append(byFile, range.file, range);
    for (const [path, ranges] of byFile) {
      const text = files.get(path)!;
      let blanked = "";
      for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start))
        blanked += text.slice(blanked.length, start) + " ".repeat(end - start);
      files.set(path, blanked + text.slice(blanked.length));
    }
    for (const [path, text] of files)
      if (path === STATE_FILE || path.endsWith(".tfstate")) files.set(path, this.stateWith(text, isKept));
    return { ...this.scenario, files: Object.fromEntries(files) };
  }

  private stateWith(text: string, isKept: (instance: InstanceAddress) => boolean): string {
    if (!this.states.has(text)) this.states.set(text, parsedState(text));
    const state = this.states.get(text);
    if (!Array.isArray(state?.resources)) return text;
    const resources = state.resources.filter(({ module = "", ...rest }: StateResource) =>
      isKept({
        ...rest,
        module: withoutKeys(module)
          .split(".")
          .flatMap((name, index) => (index % 2 === 1 ? { name } : [])),
      }),
    );
    return printJson({ ...state, resources });
  }
}

function depend(user: Declaration, used: Declaration): void {
  user.needs.add(used);
  used.users.add(user);
}

function reach(start: Iterable<Declaration>, next: (from: Declaration) => Iterable<Declaration>): Set<Declaration> {
  const reached = new Set(start);
  for (const declaration of reached) for (const other of next(declaration)) reached.add(other);
  return reached;
}

interface StateResource extends Pick<InstanceAddress, "mode" | "type" | "name"> {
  readonly module?: string;
}

interface State {
  readonly resources?: readonly StateResource[];
}

/** A state that the plan does not read may be anything. */
function parsedState(text: string): State | undefined {
  try {
    return parseJson(text) as State;
  } catch {
    return undefined;
  }
}
