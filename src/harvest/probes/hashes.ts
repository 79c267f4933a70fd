import { isDeepStrictEqual } from "node:util";
import type { SetHash } from "../../core/harvest.ts";
import { primitiveOf } from "../model.ts";
import type { Data } from "../plugin/data.ts";
import { sample } from "./samples.ts";
import { isSettable, valueAt, type Site } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

/** What a custom hash function passes over: two elements that differ only there are planned as one. */
export async function probeHash(subject: ProbedResource, site: Site): Promise<SetHash> {
  const { field } = site;
  const merge = async (elements: readonly Data[]) => {
    const planned = await subject.create(subject.with(site, elements));
    const set = planned && valueAt(planned, site);
    return Array.isArray(set) && set.length === 1;
  };
  if (!field.body)
    return primitiveOf(field) === "string" && (await merge(["zqab", "ZQAB"]))
      ? { ...field.hash!, anyCase: true }
      : field.hash!;
  const members = field.body.filter(isSettable);
  const element = Object.fromEntries(
    members
      .filter((member) => member.required || member.minItems || !member.body)
      .map((member) => [member.name, sample(member, 0)]),
  );
  const ignores: string[] = [];
  for (const member of members) {
    const other = { ...element, [member.name]: sample(member, 1) };
    if (!isDeepStrictEqual(element, other) && (await merge([element, other]))) ignores.push(member.name);
  }
  return ignores.length > 0 ? { ...field.hash!, ignores } : field.hash!;
}
