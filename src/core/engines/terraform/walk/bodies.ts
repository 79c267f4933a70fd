import type { Diagnostic } from "../../../base/index.ts";
import { evaluateBody, type Admit, type DecodeMember } from "../../../evaluate/index.ts";
import type { Block } from "../../../schema/index.ts";
import type { Body, Traversal } from "../../../syntax/index.ts";
import type { Value } from "../../../values/index.ts";
import { checkReferences } from "./check-references.ts";
import type { EvalContext } from "./eval-context.ts";
import { evaluateOnce, stillHolds, type Reading } from "./reads.ts";
import type { Take } from "./replay.ts";

/** May turn an error into one that rests on an assumption. */
export type Soften = (diagnostic: Diagnostic) => Diagnostic;

interface Inputs {
  readonly body: Body;
  readonly schema: Block;
  /** Of each argument, and of the blocks of each type. */
  readonly members: Map<string, Take<Value, Reading>>;
  /** Those of the members that read anything. */
  readonly readings: Reading[];
}

type Decoded = Take<Value | undefined, Inputs>;

/** Undefined after an error. After an edit, only the members that it touches are decoded again. */
export function decodeBody(evalContext: EvalContext, body: Body, schema: Block, soften?: Soften): Value | undefined {
  const { replay } = evalContext.walk;
  if (!replay.memo) return decode(evalContext, body, schema, soften);
  const { steps } = evalContext;
  const own = ofSchema(steps.body, schema, evalContext);
  if (own && isUntouched(own, body, evalContext)) return replay.play(own);
  const leading = ofSchema(evalContext.leadingSteps?.body, schema, evalContext);
  if (leading && isUntouched(leading, body, evalContext)) return replay.play((steps.body = leading));

  const inputs: Inputs = { body, schema, members: new Map(), readings: [] };
  let current: Reading | undefined;
  const member: DecodeMember = (name, written, compute) => {
    const earlier = [own?.inputs.members.get(name), leading?.inputs.members.get(name)];
    const take = evaluateOnce(evalContext, written, earlier, (scope, reading) => {
      current = reading;
      return compute(scope);
    });
    inputs.members.set(name, take);
    if (take.inputs.reads.length > 0 || take.inputs.contents) inputs.readings.push(take.inputs);
    return take.result;
  };
  const note = (content: readonly Traversal[]): unknown => (current!.contents ??= []).push(content);
  const take = replay.take(inputs, () => decode(evalContext, body, schema, soften, { member, note }));
  if (take.isSound) steps.body = take;
  return take.result;
}

function ofSchema(kept: unknown, schema: Block, { walk }: EvalContext): Decoded | undefined {
  const decoded = kept as Decoded | undefined;
  return decoded && walk.replay.memo!.comparer.identical(decoded.inputs.schema, schema) ? decoded : undefined;
}

function isUntouched({ inputs }: Decoded, body: Body, evalContext: EvalContext): boolean {
  const { comparer } = evalContext.walk.replay.memo!;
  return comparer.identical(inputs.body, body) && inputs.readings.every((reading) => stillHolds(reading, evalContext));
}

interface Watcher {
  readonly member: DecodeMember;
  readonly note: (content: readonly Traversal[]) => void;
}

function decode(
  evalContext: EvalContext,
  body: Body,
  schema: Block,
  soften?: Soften,
  watcher?: Watcher,
): Value | undefined {
  const { walk } = evalContext;
  const { soundContent } = walk;
  let sound = true;
  const admit: Admit = (content, traversals) => {
    watcher?.note(traversals());
    if (soundContent.has(content) || walk.report(checkReferences(traversals(), evalContext))) soundContent.add(content);
    else sound = false;
    return soundContent.has(content);
  };
  const { value, diagnostics } = evaluateBody(body, schema, evalContext, evalContext.work, admit, watcher?.member);
  return sound ? evalContext.accept({ value, diagnostics: soften ? diagnostics.map(soften) : diagnostics }) : undefined;
}
