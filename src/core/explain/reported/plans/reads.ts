import type { ResourceChange } from "../../../plans/index.ts";
import { partAt } from "../../../values/index.ts";
import { scalarText } from "../../causes/differences.ts";
import { graphOf } from "../../causes/graph.ts";
import type { Node } from "../../causes/node.ts";
import { fateOf, sentenceOf } from "../../causes/wording.ts";
import type { Suspect } from "../../finding.ts";
import { isQuoted, type Inquiry } from "../../inquiry.ts";
import { reportedReads } from "../../rules/deferred-read.ts";

/** Data sources that are put off until apply, each with the reason that the rest of the report gives. */
export function deferredReads(inquiry: Inquiry): Suspect[] {
  return isQuoted(inquiry) ? reportedReads(inquiry, (read) => reasonFor(read, inquiry)) : [];
}

/** A managed resource in an expression, and the bracket after it if one instance is picked. */
const REFERENCE = /(?<![\w./"-])([a-z\d]{1,20}_\w{1,80}\.[a-z_][\w-]{0,60})(?=(\[)|\.\w)/;

/** The lines inside the block that has this heading, as far as they are shown. */
function bodyOf(code: string, heading: string): string | undefined {
  const start = code.indexOf(`${heading} {`);
  return start < 0 ? undefined : code.slice(start + heading.length, start + 5000).split(/^ ?\}|^ *```/m, 1)[0];
}

/** A clause that follows "because". */
function reasonFor({ change, from }: Node, inquiry: Inquiry): string | undefined {
  if (from.some(({ isGuess }) => !isGuess)) return undefined;
  const { code, headline } = inquiry.said!;
  const { type, name, module } = change.instance;
  const body = bodyOf(code, `data "${type}" "${name}"`);
  const hasDependsOn = (lines = ""): boolean => /^\s*depends_on\b/m.test(lines);
  if (hasDependsOn(body))
    return "it has a depends_on, and so waits while anything that is named there has a change pending. Before Terraform 0.13 it always waits";
  const holder = module.find((step) => hasDependsOn(bodyOf(code, `module "${step.name}"`)));
  if (holder)
    return `module.${holder.name} has a depends_on, which holds back every data source in it while anything that is named there has a change pending`;

  const [, target, isIndexed] = REFERENCE.exec(body ?? "") ?? [];
  if (target) {
    const whole = isIndexed
      ? ". That goes for the resource as a whole, so one new or changed instance puts off the read for every key"
      : "";
    return `it refers to ${target}, which Terraform takes as a depends_on: it waits while that has any change pending${whole}`;
  }
  const graph = graphOf(inquiry);
  const twin = graph.changes.find((other) => other.instance.mode === "managed" && isSameObject(other, change));
  if (twin) {
    const [edit] = graph.differencesIn(twin);
    return `it most likely depends on ${twin.address}, the object that it looks up, through a reference or a depends_on. Any pending change there is enough, and ${edit ? sentenceOf(edit) : `it is ${fateOf(twin)}`}`;
  }
  if (body === undefined || module.length === 0 || /\b(?:var|module|data|each)\./.test(body)) return undefined;
  if (/\bv?0\.12\b/.test(headline) && !/\bv?(?:0\.1[3-5]|1\.\d+)\b/.test(headline))
    return "of something that its block does not show, and a module has no depends_on in Terraform 0.12. Either the real block has a depends_on or a reference, or that release puts off the read by a fault of its own";
  return `the call of module.${module.at(-1)!.name}, or of a module around it, most likely has a depends_on: what is shown of its own block names no resource. That holds back every data source in the module while anything that is named there has a change pending. If no call has one, look for a reference behind a local or in lines that are left out`;
}

function isSameObject(resource: ResourceChange, read: ResourceChange): boolean {
  const identity = ({ before, after }: ResourceChange, name: string): string | undefined =>
    scalarText(partAt(before, name)) ?? scalarText(partAt(after, name));
  return (
    resource.instance.type === read.instance.type &&
    ["id", "name"].some((name) => !!identity(read, name) && identity(read, name) === identity(resource, name))
  );
}
