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
  readonly members: Map<string, Take<Value, MemberInputs>>;
  /** Those of all its members, so that a body which nothing has touched is quick to check. */
  readonly reads: Read[];
  readonly contents: (readonly Traversal[])[];
}

/** Undefined after an error. After an edit, only the members that it touches are decoded again. */
export function decodeBody(frame: Frame, body: Body, schema: Block, soften?: Soften): Value | undefined {
  const { replay } = frame.walk;
  if (!replay.memo) return decode(frame, body, schema, soften);
  const { comparer } = replay.memo;
  const { steps, providers } = frame;
  const kept = steps.body as Take<Value | undefined, BodyInputs> | undefined;
  const fits =
    kept && comparer.identical(kept.inputs.schema, schema) && comparer.identical(kept.inputs.providers, providers);
  if (fits && comparer.identical(kept.inputs.body, body) && stillHold(kept.inputs, frame)) return replay.play(kept);

  const inputs: BodyInputs = { body, schema, providers, members: new Map(), reads: [], contents: [] };
  let current: MemberInputs | undefined;
  const member: DecodeMember = (name, written, compute) => {
    let take = fits ? kept.inputs.members.get(name) : undefined;
    if (take && comparer.identical(take.inputs.written, written) && stillHold(take.inputs, frame)) replay.play(take);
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
