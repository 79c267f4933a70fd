import { at, untraced, type Diagnostic, type Range, type Work } from "../../base/index.ts";
import {
  evaluateBody,
  evaluateExpression,
  traversalsBeforeExpansion,
  type Evaluation,
  type Resolved,
  type Scope,
} from "../../evaluate/index.ts";
import type { Host } from "../../functions/index.ts";
import type { Block } from "../../schema/index.ts";
import { traversalsIn, type Body, type Expression, type Traversal } from "../../syntax/index.ts";
import { annotateParts, withMarks, type Mark, type Value } from "../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { ResourceNode } from "../graph/node.ts";
import { checkReferences } from "./check-references.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import { noting, readsTheSame, type Reads } from "./reads.ts";
import { resolveReference } from "./resolve.ts";
import type { Walk } from "./walk.ts";

/** What an expression can see besides its module's declarations. */
export interface Surroundings {
  readonly repetition?: Repetition;
  readonly self?: { readonly node: ResourceNode; readonly value: Value };
  /** The name of the `check` block that it stands in. */
  readonly check?: string;
}

interface Decoded {
  readonly value: Value | undefined;
  readonly reads: Reads;
  /** The references in the content of each dynamic block that made a block. */
  readonly contents: readonly (readonly Traversal[])[];
}

/** Evaluates the expressions of one thing in one module instance, and reports their errors to the walk. */
export class Frame implements Scope {
  readonly walk: Walk;
  readonly module: ModuleInstance;
  readonly instance: string;
  readonly around: Surroundings;
  readonly host: Host;
  readonly work: Work<PlanEvent>;

  /** `instance` is the full address of the thing. */
  constructor(walk: Walk, module: ModuleInstance, instance: string, around: Surroundings = {}, traced: boolean = true) {
    this.walk = walk;
    this.module = module;
    this.instance = instance;
    this.around = around;
    this.host = walk.host;
    this.work = traced ? at(walk.work, { address: instance }) : untraced(walk.work);
  }

  get providers(): Scope["providers"] {
    return this.module.node.module.requiredProviders;
  }

  resolve(traversal: Traversal): Resolved {
    return resolveReference(traversal, this);
  }

  with(around: Surroundings): Frame {
    return new Frame(this.walk, this.module, this.instance, { ...this.around, ...around });
  }

  /** The work for one expression, which is named if it is an argument such as `count`. */
  workAt(range: Range, argument?: string): Work<PlanEvent> {
    return at(this.work, argument ? { range, attribute: [argument] } : { range });
  }

  /** Undefined after an error of Terraform's own. */
  evaluate(expression: Expression, work: Work<PlanEvent> = this.workAt(expression.range)): Value | undefined {
    if (!this.refersWell(() => traversalsIn(expression))) return undefined;
    return this.accept(evaluateExpression(expression, this, work));
  }

  /** `soften` may turn errors into ones that rest on an assumption. */
  evaluateBody(body: Body, schema: Block, soften?: (diagnostic: Diagnostic) => Diagnostic): Value | undefined {
    if (!this.refersWell(() => traversalsBeforeExpansion(body, schema))) return undefined;
    const { replay } = this.walk;
    return replay.step(
      this.instance,
      "body",
      [body, schema, this.providers],
      () => this.decode(body, schema, soften),
      ({ reads, contents }) =>
        readsTheSame(reads, this, replay.memo!.comparer) && contents.every((free) => this.stillRefersWell(free)),
    ).value;
  }

  private decode(body: Body, schema: Block, soften?: (diagnostic: Diagnostic) => Diagnostic): Decoded {
    const { soundContent, replay } = this.walk;
    const reads: Reads = new Map();
    const contents: (readonly Traversal[])[] = [];
    let sound = true;
    const scope = replay.memo ? noting(this, reads) : this;
    const { value, diagnostics } = evaluateBody(body, schema, scope, this.work, (content, traversals) => {
      if (replay.memo) contents.push(traversals());
      if (soundContent.has(content) || this.walk.report(checkReferences(traversals(), this))) soundContent.add(content);
      else sound = false;
      return soundContent.has(content);
    });
    const softened = soften ? diagnostics.map(soften) : diagnostics;
    return { value: sound ? this.accept({ value, diagnostics: softened }) : undefined, reads, contents };
  }

  /** Nothing is reported or traced: the body is then decoded again, which does both. */
  private stillRefersWell(traversals: readonly Traversal[]): boolean {
    return (
      checkReferences(traversals, new Frame(this.walk, this.module, this.instance, this.around, false)).length === 0
    );
  }

  /** Terraform checks all references before it evaluates anything. Later walks would only find what validation found. */
  refersWell(traversals: () => readonly Traversal[]): boolean {
    return !this.walk.validating || this.walk.report(checkReferences(traversals(), this));
  }

  private accept({ value, diagnostics }: Evaluation): Value | undefined {
    if (diagnostics.length === 0) return value;
    if (!this.walk.report(diagnostics)) return undefined;
    const marks = diagnostics.flatMap(({ restsOn = [] }) => restsOn.map((id): Mark => `assumed:${id}`));
    return markFailedParts(value, [...new Set(marks)]);
  }
}

/** What a tolerated error leaves is an unknown without a cause. Whatever trips over it rests on the same stand-ins. */
function markFailedParts(value: Value, marks: readonly Mark[]): Value {
  if (value.kind === "unknown" || value.kind === "set") return withMarks(value, marks);
  return annotateParts(value, (part) => markFailedParts(part, marks));
}
