import { at, untraced, type Diagnostic, type Range, type Work } from "../../../base/index.ts";
import {
  evaluateBody,
  evaluateExpression,
  traversalsBeforeExpansion,
  type Admit,
  type Evaluation,
  type Resolved,
  type Scope,
} from "../../../evaluate/index.ts";
import type { Host } from "../../../functions/index.ts";
import type { Block } from "../../../schema/index.ts";
import { traversalsIn, type Body, type Expression, type Traversal } from "../../../syntax/index.ts";
import { annotateParts, withMarks, type Mark, type Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { ResourceNode } from "../graph/node.ts";
import { checkReferences } from "./check-references.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import { resolveReference } from "./resolve.ts";
import type { Walk } from "./walk.ts";

/** May turn an error into one that rests on an assumption. */
export type Soften = (diagnostic: Diagnostic) => Diagnostic;

/** What an expression can see besides its module's declarations. */
export interface Surroundings {
  readonly repetition?: Repetition;
  readonly self?: { readonly node: ResourceNode; readonly value: Value };
  /** The name of the `check` block that it stands in. */
  readonly check?: string;
}

/** Evaluates the expressions of one declaration in one module instance, and reports their errors to the walk. */
export class EvalContext implements Scope {
  readonly walk: Walk;
  readonly module: ModuleInstance;
  readonly instance: string;
  readonly around: Surroundings;
  readonly host: Host;
  readonly work: Work<PlanEvent>;

  /** `instance` is the full address of what is being evaluated. */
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

  with(around: Surroundings): EvalContext {
    return new EvalContext(this.walk, this.module, this.instance, { ...this.around, ...around });
  }

  untraced(): EvalContext {
    return new EvalContext(this.walk, this.module, this.instance, this.around, false);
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

  /** Undefined after an error. */
  evaluateBody(body: Body, schema: Block, soften?: Soften): Value | undefined {
    if (!this.refersWell(() => traversalsBeforeExpansion(body, schema))) return undefined;
    const { soundContent } = this.walk;
    let isSound = true;
    // The references in a dynamic block's content are checked only once it makes a block.
    const admit: Admit = (content, traversals) => {
      if (soundContent.has(content) || this.walk.report(checkReferences(traversals(), this))) soundContent.add(content);
      else isSound = false;
      return soundContent.has(content);
    };
    const { value, diagnostics } = evaluateBody(body, schema, this, this.work, admit);
    return isSound ? this.accept({ value, diagnostics: soften ? diagnostics.map(soften) : diagnostics }) : undefined;
  }

  /** Terraform checks all references before it evaluates anything. Later walks would only find what validation found. */
  refersWell(traversals: () => readonly Traversal[]): boolean {
    return !this.walk.validating || this.walk.report(checkReferences(traversals(), this));
  }

  /** Reports its diagnostics. Undefined after an error of Terraform's own. */
  accept({ value, diagnostics: found }: Evaluation): Value | undefined {
    if (found.length === 0) return value;
    const ofCount = this.around.repetition?.restsOn;
    const diagnostics = found.map((one) =>
      ofCount && one.code === "index-out-of-range" ? { ...one, restsOn: [...(one.restsOn ?? []), ...ofCount] } : one,
    );
    if (!this.walk.report(diagnostics)) return undefined;
    const marks = diagnostics.flatMap(({ restsOn = [] }) => restsOn.map((id): Mark => `assumed:${id}`));
    return markFailedParts(value, [...new Set(marks)]);
  }
}

/**
 * An error that rests on stand-ins leaves unknowns behind. They are marked, so that later errors about them rest on the
 * same stand-ins.
 */
function markFailedParts(value: Value, marks: readonly Mark[]): Value {
  if (value.kind === "unknown" || value.kind === "set") return withMarks(value, marks);
  return annotateParts(value, (part) => markFailedParts(part, marks));
}
