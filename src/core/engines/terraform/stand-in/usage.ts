import { parseReference } from "../../../config/index.ts";
import type { Block } from "../../../schema/index.ts";
import { providerName } from "../../../releases/index.ts";
import type { Traversal } from "../../../syntax/index.ts";
import { sourceOf } from "../graph/edges.ts";
import type { Graph } from "../graph/graph.ts";
import type { CallNode, ModuleNode, Node, ResourceNode } from "../graph/node.ts";
import type { PlanInput } from "../input.ts";
import { readBody, repeating } from "./body-uses.ts";
import { Shape } from "./shape.ts";
import { firstKeyOf, follow, noteUse, shapesOf, type Reader } from "./uses.ts";

/**
 * How the configuration uses each variable, resource and module. Where there is no type to go by, a stand-in is made
 * to fit these uses. They are gathered in one pass, when the first stand-in is needed.
 */
export class Usage {
  private readonly graph: Graph;
  private readonly input: PlanInput;
  /** A local, an output or a module's variable shares the shapes of whatever it passes on. */
  private shapes?: Map<Node, readonly Shape[]>;

  constructor(graph: Graph, input: PlanInput) {
    this.graph = graph;
    this.input = input;
  }

  of(node: Node): Shape {
    if (!this.shapes) {
      this.shapes = new Map();
      for (const each of this.graph.order) this.read(each);
    }
    return this.shapesOf(node)[0] ?? new Shape();
  }

  ofInstance(node: ResourceNode | CallNode): Shape {
    const whole = this.of(node);
    if (!isRepeated(node)) return whole;
    whole.each().escapes ||= whole.escapes;
    return whole.each();
  }

  private shapesOf(node: Node): readonly Shape[] {
    if (!this.shapes!.has(node)) this.shapes!.set(node, [new Shape()]);
    return this.shapes!.get(node)!;
  }

  private read(node: Node): void {
    const reader = this.readerIn(node.in);
    if (node.kind === "local") return void this.shapes!.set(node, shapesOf(node.local.value, reader));
    if (node.kind === "output" && node.in.caller)
      return void this.shapes!.set(node, shapesOf(node.output.value, reader));
    if (node.kind === "variable" && node.argument) {
      const { call, in: parent } = node.in.caller!;
      const passed = shapesOf(node.argument.value, repeating(call, this.readerIn(parent)));
      for (const shape of passed) shape.note({ type: node.variable.type, name: node.variable.name });
      this.shapes!.set(node, passed);
    }
    if (node.kind === "variable")
      for (const shape of this.shapesOf(node)) shape.writtenKey ??= firstKeyOf(node.variable.default);
    const owner = node.kind === "resource" ? node.resource : node.kind === "close" ? node.opened.call : undefined;
    const inner = owner ? repeating(owner, reader) : reader;
    const { expressions, bodies } = sourceOf(node);
    for (const expression of expressions) if (expression) noteUse(expression, inner);
    const schema = node.kind === "resource" ? this.schemaOf(node) : undefined;
    for (const [index, body] of bodies.entries()) if (body) readBody(body, index === 0 ? schema : undefined, inner);
  }

  private readerIn(module: ModuleNode): Reader {
    return { item: [], resolve: (traversal) => this.resolve(traversal, module) };
  }

  private resolve(traversal: Traversal, module: ModuleNode): readonly Shape[] {
    const reference = parseReference(traversal);
    const node = reference.kind === "invalid" ? undefined : module.members.get(reference.address);
    if (!node || reference.kind === "invalid") return [];
    const { rest } = reference;
    const keyed = (node.kind === "resource" || node.kind === "call") && isRepeated(node) && rest.length > 0;
    const steps = rest.slice(keyed ? 1 : 0);
    if (node.kind === "call" && node.child) {
      const output = steps[0]?.kind === "attribute" ? node.child.outputs.get(steps[0].name) : undefined;
      return output ? follow(this.shapesOf(output), steps.slice(1)) : [];
    }
    return follow(
      this.shapesOf(node).map((shape) => (keyed ? shape.each() : shape)),
      steps,
    );
  }

  private schemaOf({ source, resource: { mode, type } }: ResourceNode): Block | undefined {
    const name = providerName(source);
    const found = this.input.schemas.lookup(name, this.input.providers.get(name), mode, type);
    return found?.kind === "found" ? found.schema.block : undefined;
  }
}

function isRepeated(node: ResourceNode | CallNode): boolean {
  const { count, forEach } = node.kind === "resource" ? node.resource : node.call;
  return Boolean(count ?? forEach);
}
