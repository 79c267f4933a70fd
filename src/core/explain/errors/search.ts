import type { Diagnostic, Path, Range } from "../../base/index.ts";
import { parseReference, type Repeatable } from "../../config/index.ts";
import { reduce, type Reduction } from "../../evaluate/index.ts";
import { keyOf, type Expression } from "../../syntax/index.ts";
import type { Value } from "../../values/index.ts";
import type { Picture } from "../draw/picture.ts";
import type { Trace } from "../read/trace.ts";
import type { Occurrence, Occurrences } from "../stepper/occurrences.ts";
import { chosenArm, errorKey, partFor, wayDown } from "../stepper/reductions.ts";
import {
  into,
  passedFrom,
  reach,
  trailOf,
  type Hop,
  type Preference,
  type Spot,
  type Trail,
} from "../stepper/trail.ts";

/** A value that plays a part in a mistake. */
export interface Operand {
  readonly spot: Spot;
  readonly value: Value;
  /** Its source, or a few words for it. */
  readonly name: string;
  readonly range: Range;
  readonly trail: Trail;
}

/** The expression that is searched, and what it takes to name and hide its parts. */
interface Searched {
  readonly trace: Trace;
  readonly occurrence: Occurrence | undefined;
  readonly occurrences: Occurrences;
  readonly error: Diagnostic | undefined;
  readonly picture: Picture;
  readonly names: { nameAt(expression: Expression, range?: Range): string };
}

/** Finds the operands of a mistake in the expression where it happened. */
export class Search {
  private readonly scene: Searched;

  constructor(scene: Searched) {
    this.scene = scene;
  }

  /** The whole expression. */
  whole(): Spot | undefined {
    const { occurrence } = this.scene;
    return occurrence && { occurrence, around: [], reduction: this.scene.occurrences.reduction(occurrence), path: [] };
  }

  /** The innermost expression that passes the test, if all those around it do. */
  innermost(test: (part: Reduction) => boolean): Spot | undefined {
    const whole = this.whole();
    const way = whole ? wayDown(whole.reduction, test) : [];
    return way.length > 0 ? this.enter({ ...whole!, around: way.slice(0, -1), reduction: way.at(-1)! }) : undefined;
  }

  /** The first expression that passes the test. What a conditional does not choose does no harm, and is passed over. */
  find(test: (part: Reduction) => boolean): Spot | undefined {
    const search = (spot: Spot): Spot | undefined => {
      const { reduction } = spot;
      const { expression } = reduction;
      if (test(reduction)) return this.enter(spot);
      const chosen =
        expression.kind === "conditional" ? chosenArm(partFor(reduction, expression.condition)?.value) : undefined;
      const idle =
        expression.kind === "conditional" && chosen !== undefined
          ? [expression.whenFalse, expression.whenTrue][chosen]
          : undefined;
      for (const part of reduction.parts) {
        const found = part.expression === idle ? undefined : search(into(spot, part, [])!);
        if (found) return found;
      }
      return undefined;
    };
    const whole = this.whole();
    return whole && search(whole);
  }

  /** Inside a loop over a sensitive collection, the elements have no mark. */
  enter(spot: Spot): Spot {
    const isLoop = ({ expression }: Reduction): boolean => expression.kind === "for" || expression.kind === "splat";
    this.scene.picture.secret ||= [...spot.around, spot.reduction].some(
      (each) => isLoop(each) && this.scene.picture.hides(each.parts[0]!.value),
    );
    return spot;
  }

  /** The expression in which the error arose. It is not followed into a template's file, where errors become the call's. */
  failing(): Spot | undefined {
    const { error } = this.scene;
    const isThis = (other: Diagnostic): boolean =>
      other.title === error?.title &&
      other.range?.start === error.range?.start &&
      other.range?.file === error.range?.file;
    const key = error && errorKey(error);
    return (
      this.innermost(({ errors }) => errors.some((other) => errorKey(other) === key)) ??
      this.innermost(({ errors }) => errors.some(isThis))
    );
  }

  operand(spot: Spot, prefers?: Preference, range: Range = spot.reduction.expression.range): Operand {
    const value = reach(spot.reduction.value, spot.path) ?? spot.reduction.value;
    const trail = trailOf(this.scene.occurrences, spot, prefers);
    return { spot, value, range, name: this.scene.names.nameAt(spot.reduction.expression, range), trail };
  }

  /** The operand that is written as this part of the expression at the spot. */
  part(spot: Spot, expression: Expression | undefined, path: Path = []): Operand | undefined {
    const inner = into(spot, partFor(spot.reduction, expression), path);
    return inner && this.operand(inner);
  }

  /** For an attribute or an index that is refused at `range`: what it is asked of. */
  receiver(spot: Spot, range: Range): Operand | undefined {
    const { expression, scope, rounds } = spot.reduction;
    if (expression.kind === "index") return this.part(spot, expression.collection);
    if (expression.kind !== "traversal" && expression.kind !== "relative") return undefined;
    const steps = expression.steps.filter((step) => step.range.end <= range.start);
    const upTo = { ...expression.range, end: range.start };
    if (expression.kind === "relative") {
      const source = into(spot, partFor(spot.reduction, expression.source), steps.map(keyOf));
      const splat =
        expression.source.kind === "item"
          ? spot.around.findLast((each) => each.expression.kind === "splat")
          : undefined;
      const operand =
        source && this.operand(source, undefined, splat ? { ...splat.expression.range, end: range.start } : upTo);
      return operand && splat
        ? { ...operand, name: `an element of ${this.scene.names.nameAt(splat.parts[0]!.expression)}` }
        : operand;
    }
    const reduction = reduce({ ...expression, steps, range: upTo }, scope, spot.occurrence.site.phase);
    return this.operand({ ...spot, reduction: { ...reduction, rounds } });
  }

  /** The innermost expression that gives the part at the spot's path and nothing else, for an edit to go around. */
  narrowed(start: Spot): Spot {
    let spot = start;
    for (;;) {
      const { kind } = spot.reduction.expression;
      const isBuilt =
        ["tuple", "object", "for", "wrap", "parentheses"].includes(kind) ||
        (kind === "conditional" && spot.path.length > 0);
      const inner = isBuilt ? passedFrom(spot) : undefined;
      if (!inner) return spot;
      spot = inner;
    }
  }

  /** The resource or module call that a value is the whole of, or one whole instance of. */
  declarationOf({ trail }: Operand): { address: string; declared: Repeatable; isInstance: boolean } | undefined {
    const hops = afterRepetition(trail);
    if (trail.maker || hops.some(({ maker }) => maker)) return undefined;
    const { reduction, occurrence, path } = hops[0]?.end ?? trail.end;
    const reference = reduction.expression.kind === "traversal" ? parseReference(reduction.expression) : undefined;
    if (reference?.kind !== "resource" && reference?.kind !== "module") return undefined;
    const full = this.scene.occurrences.prefixOf(occurrence) + reference.address;
    const declared =
      reference.kind === "module" ? this.scene.trace.source.call(full) : this.scene.trace.source.resource(full);
    const depth = reference.rest.length + path.length;
    const isRepeated = !!(declared?.count ?? declared?.forEach);
    return declared && depth <= Number(isRepeated)
      ? { address: reference.address, declared, isInstance: depth === Number(isRepeated) }
      : undefined;
  }
}

/** The hops from a resource or a module onwards, without those that lead to its `count` or `for_each`. */
export function afterRepetition({ hops }: Trail): readonly Hop[] {
  return hops.slice(hops.findLastIndex(({ repeats }) => repeats) + 1);
}
