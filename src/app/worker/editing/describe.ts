import { cleanText, describeMember, historyOf, memberOf, shapeOf } from "../../../core/internal.ts";
import { contextAt } from "./context.ts";
import { functionsOnOffer } from "./functions.ts";
import { bodyAt, releaseSpan, type Workspace } from "./look-up.ts";

export interface Description {
  readonly name: string;
  readonly facts: readonly string[];
}

/** What the schema says of the argument or block named at an offset, or what the function named there does. */
export async function describeAt(workspace: Workspace, file: string, offset: number): Promise<Description | undefined> {
  const text = cleanText(workspace.files[file] ?? "");
  const end = offset + /^[\w-]*/.exec(text.slice(offset))![0].length;
  const context = contextAt(text.slice(0, end));
  if (text[end] === "(" && context.within === "code") {
    const called = (await functionsOnOffer(workspace)).get(/\w*$/.exec(context.line)![0]);
    return called && { name: called.signature, facts: [called.summary] };
  }
  const name = /^\s*(?:dynamic\s+")?([\w-]+)$/.exec(context.line)?.[1];
  const body = name && (await bodyAt(workspace, context));
  const member = body && memberOf(body.block, name);
  if (!member) return undefined;
  const eras = historyOf(body.schemas, body.name, [...body.path, name], shapeOf).filter((era) => era.member);
  const history = eras.map((era) => `${era.summary} in ${releaseSpan(era)}`);
  const facts = [
    describeMember(member),
    shapeOf(member) === "set" && "A set keeps no order, and equal elements become one.",
    member.allowed && `One of: ${member.allowed.slice(0, 20).join(", ")}${member.allowed.length > 20 ? ", …" : ""}`,
    eras.length > 1 && `Across ${body.name.provider} releases: ${history.join("; ")}.`,
  ];
  return { name, facts: facts.filter((fact) => typeof fact === "string") };
}
