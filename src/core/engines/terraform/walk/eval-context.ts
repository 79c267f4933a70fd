import { at, untraced, type Range, type Steps, type Work } from "../../../base/index.ts";
import {
  evaluateExpression,
  traversalsBeforeExpansion,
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
import { decodeBody, type Soften } from "./bodies.ts";
import { checkReferences } from "./check-references.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import { evaluateOnce, type Reading } from "./reads.ts";
import type { Take } from "./replay.ts";
import { resolveReference } from "./resolve.ts";
import type { Walk } from "./walk.ts";

/** What an expression can see besides its module's declarations. */
export interface Surroundings {
  readonly repetition?: Repetition;
  readonly self?: { readonly node: ResourceNode; readonly value: Value };
  /** The name of the `check` block that it stands in. */
  readonly check?: string;
}

/** Evaluates the expressions of one thing in one module instance, and reports their errors to the walk. */
export class EvalContext implements Scope {
  readonly walk: Walk;
  readonly module: ModuleInstance;
  readonly instance: string;
  readonly around: Surroundings;
  readonly host: Host;
  readonly work: Work<PlanEvent>;
  private kept: Steps | undefined = undefined;

  /** `instance` is the full address of the thing. */
  constructor(walk: Walk, module: ModuleInstance, instance: string, around: Surroundings = {}, traced: boolean = true) {
    this.walk = walk;
    this.module = module;
    this.instance = instance;
    this.around = around;
    this.host = walk.host;
    this.work = traced ? at(walk.work, { address: instance }) : untraced(walk.work);
  }

  /** Calls of a provider's functions are too rare to be worth playing back. */
  get providers(): Scope["providers"] {
    this.walk.replay.discard();
    return this.module.node.module.requiredProviders;
  }

  /** What the last walk worked out for the thing. Only a walk with a memo may ask. */
  get steps(): Steps {
    return (this.kept ??= this.walk.replay.memo!.of(this.instance));
  }

  /** What the walk that leads up to this one worked out for it. */
  get leadingSteps(): Readonly<Steps> | undefined {
    return this.walk.replay.memo!.ledUpTo(this.instance);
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

  /** The same, but played back if nothing that it reads has changed. `name` tells it from the thing's other steps. */
  evaluateAs(name: string, expression: Expression, work = this.workAt(expression.range)): Value | undefined {
    if (!this.walk.replay.memo) return this.evaluate(expression, work);
    if (!this.refersWell(() => traversalsIn(expression))) return undefined;
    const earlier = [this.steps[name], this.leadingSteps?.[name]] as (Take<Value | undefined, Reading> | undefined)[];
    const take = evaluateOnce(this, expression, earlier, (scope) =>
      this.accept(evaluateExpression(expression, scope, work)),
    );
    if (take.isSound) this.steps[name] = take;
    return take.result;
  }

  evaluateBody(body: Body, schema: Block, soften?: Soften): Value | undefined {
    if (!this.refersWell(() => traversalsBeforeExpansion(body, schema))) return undefined;
    return decodeBody(this, body, schema, soften);
  }

  /** Terraform checks all references before it evaluates anything. Later walks would only find what validation found. */
  refersWell(traversals: () => readonly Traversal[]): boolean {
    return !this.walk.validating || this.walk.report(checkReferences(traversals(), this));
  }

  /** Reports its diagnostics. Undefined after an error of Terraform's own. */
  accept({ value, diagnostics }: Evaluation): Value | undefined {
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
