import { isPending, type Plan, type ResourceChange } from "../plans/index.ts";
import type { Line } from "../render/index.ts";
import { declaredAddress } from "../state/index.ts";
import { partAt } from "../values/index.ts";

const STEP = /\.([^.[]+)|\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]/g;

/** The line that a plan has, or would have, for a resource or for a part of one, such as `aws_x.y[0].tags.Name`. */
export function lineFor(subject: string, { resources }: Plan): Line | undefined {
  const ranked = [...resources.filter(isPending), ...resources];
  for (const nameOf of [
    ({ address }: ResourceChange) => address,
    ({ instance }: ResourceChange) => declaredAddress(instance),
  ]) {
    for (const change of ranked) {
      const name = nameOf(change);
      if (subject !== name && !subject.startsWith(`${name}.`)) continue;
      const path = Array.from(
        subject.slice(name.length).matchAll(STEP),
        ([, word, index, key]) => word ?? key ?? Number(index),
      );
      const [first] = path;
      if (first === undefined || partAt(change.after, first) || partAt(change.before, first))
        return { spans: [], address: change.address, path };
    }
  }
  return undefined;
}
