import type { Diagnostic } from "../../base/index.ts";
import { evaluateBody, type Admit, type DecodeMember } from "../../evaluate/index.ts";
import type { Block } from "../../schema/index.ts";
import type { Body, Traversal } from "../../syntax/index.ts";
import type { Value } from "../../values/index.ts";
import { checkReferences } from "./check-references.ts";
import type { Frame } from "./frame.ts";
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
export function decodeBody(frame: Frame, body: Body, schema: Block, soften?: Soften): Value | undefined {
  const { replay } = frame.walk;
  if (!replay.memo) return decode(frame, body, schema, soften);
  const { steps } = frame;
  const own = ofSchema(steps.body, schema, frame);
  if (own && isUntouched(own, body, frame)) return replay.play(own);
  const leading = ofSchema(frame.leadingSteps?.body, schema, frame);
  if (leading && isUntouched(leading, body, frame)) return replay.play((steps.body = leading));

  const inputs: Inputs = { body, schema, members: new Map(), readings: [] };
  let current: Reading | undefined;
  const member: DecodeMember = (name, written, compute) => {
    const earlier = [own?.inputs.members.get(name), leading?.inputs.members.get(name)];
    const take = evaluateOnce(frame, written, earlier, (scope, reading) => {
      current = reading;
      return compute(scope);
    });
    inputs.members.set(name, take);
    if (take.inputs.reads.length > 0 || take.inputs.contents) inputs.readings.push(take.inputs);
    return take.result;
  };
  const note = (content: readonly Traversal[]): unknown => (current!.contents ??= []).push(content);
  const take = replay.take(inputs, () => decode(frame, body, schema, soften, { member, note }));
  if (take.isSound) steps.body = take;
  return take.result;
}

function ofSchema(kept: unknown, schema: Block, { walk }: Frame): Decoded | undefined {
  const decoded = kept as Decoded | undefined;
  return decoded && walk.replay.memo!.comparer.identical(decoded.inputs.schema, schema) ? decoded : undefined;
}

function isUntouched({ inputs }: Decoded, body: Body, frame: Frame): boolean {
  const { comparer } = frame.walk.replay.memo!;
  return comparer.identical(inputs.body, body) && inputs.readings.every((reading) => stillHolds(reading, frame));
}

interface Watcher {
  readonly member: DecodeMember;
  readonly note: (content: readonly Traversal[]) => void;
}

function decode(frame: Frame, body: Body, schema: Block, soften?: Soften, watcher?: Watcher): Value | undefined {
  const { walk } = frame;
  const { soundContent } = walk;
  let sound = true;
  const admit: Admit = (content, traversals) => {
    watcher?.note(traversals());
    if (soundContent.has(content) || walk.report(checkReferences(traversals(), frame))) soundContent.add(content);
    else sound = false;
    return soundContent.has(content);
  };
  const { value, diagnostics } = evaluateBody(body, schema, frame, frame.work, admit, watcher?.member);
  return sound ? frame.accept({ value, diagnostics: soften ? diagnostics.map(soften) : diagnostics }) : undefined;
}
