import type { Diagnostic } from "../../base/index.ts";
import { evaluateBody, type Admit, type DecodeMember, type Written } from "../../evaluate/index.ts";
import type { Block } from "../../schema/index.ts";
import type { Body, Traversal } from "../../syntax/index.ts";
import type { Value } from "../../values/index.ts";
import { checkReferences } from "./check-references.ts";
import type { Frame } from "./frame.ts";
import { noting, readsTheSame, type Read } from "./reads.ts";
import type { Take } from "./replay.ts";

export type Soften = (diagnostic: Diagnostic) => Diagnostic;

/** What one argument, or the blocks of one type, were decoded from. */
interface MemberInputs {
  readonly written: Written;
  readonly reads: Read[];
  /** The references in the content of each dynamic block that made a block. */
  readonly contents: (readonly Traversal[])[];
}

interface BodyInputs {
  readonly body: Body;
  readonly schema: Block;
  readonly providers: Frame["providers"];
  readonly members: Map<string, MemberTake>;
  /** Those of all its members, so that a body which nothing has touched is quick to check. */
  readonly reads: Read[];
  readonly contents: (readonly Traversal[])[];
}

type MemberTake = Take<Value, MemberInputs>;
type BodyTake = Take<Value | undefined, BodyInputs>;

/** Undefined after an error. After an edit, only the members that it touches are decoded again. */
export function decodeBody(frame: Frame, body: Body, schema: Block, soften?: Soften): Value | undefined {
  const { replay } = frame.walk;
  if (!replay.memo) return decode(frame, body, schema, soften);
  const { comparer } = replay.memo;
  const { steps, providers } = frame;
  const fits = (kept: unknown): kept is BodyTake => {
    const inputs = (kept as BodyTake | undefined)?.inputs;
    return !!inputs && comparer.identical(inputs.schema, schema) && comparer.identical(inputs.providers, providers);
  };
  const holds = ({ inputs }: BodyTake): boolean => comparer.identical(inputs.body, body) && stillHold(inputs, frame);
  const own = fits(steps.body) ? steps.body : undefined;
  if (own && holds(own)) return replay.play(own);
  const led = replay.memo.ledUpTo(frame.instance)?.body;
  const leading = fits(led) ? led : undefined;
  if (leading && holds(leading)) return replay.play((steps.body = replay.adopted(leading)));

  const inputs: BodyInputs = { body, schema, providers, members: new Map(), reads: [], contents: [] };
  let current: MemberInputs | undefined;
  const member: DecodeMember = (name, written, compute) => {
    const usable = (kept: BodyTake | undefined): MemberTake | undefined => {
      const take = kept?.inputs.members.get(name);
      return take && comparer.identical(take.inputs.written, written) && stillHold(take.inputs, frame)
        ? take
        : undefined;
    };
    let take = usable(own) ?? usable(leading);
    if (take) replay.play((take = replay.adopted(take)));
    else {
      const { reads } = (current = { written, reads: [], contents: [] });
      take = replay.take(current, () => compute(noting(frame, reads)));
    }
    inputs.members.set(name, take);
    for (const read of take.inputs.reads) inputs.reads.push(read);
    for (const content of take.inputs.contents) inputs.contents.push(content);
    return take.result;
  };
  const take = replay.take(inputs, () =>
    decode(frame, body, schema, soften, { member, note: (content) => current!.contents.push(content) }),
  );
  if (take.isSound) steps.body = take;
  return take.result;
}

/** Nothing is reported or traced: what does not hold is decoded again, which does both. */
function stillHold({ reads, contents }: MemberInputs | BodyInputs, frame: Frame): boolean {
  for (const read of reads) if (!readsTheSame(read, frame)) return false;
  return contents.every((traversals) => checkReferences(traversals, frame.untraced()).length === 0);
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
