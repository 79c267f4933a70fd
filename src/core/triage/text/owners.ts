import type { ResourceChange } from "../../plans/index.ts";
import { readAddress, type Output } from "../../plans/text/index.ts";
import { isRecord } from "../../values/index.ts";

/** The address of plan lines whose resource the report names nowhere. */
export const UNNAMED = "unnamed_resource.this";

/** Gives plan lines that have lost their header the resource that the rest of the report points to. */
export function withOwners(output: Output, report: string): Output {
  const named = (change: ResourceChange): ResourceChange => {
    if (change.address !== "") return change;
    const address = ownerOf(change, report);
    const instance = readAddress(address);
    return { ...change, address, instance, provider: instance.type.split("_")[0]! };
  };
  return { ...output, plans: output.plans.map((plan) => ({ ...plan, resources: plan.resources.map(named) })) };
}

/** The declared resource that sets most of the attributes; else the only one; else the one type that the title names. */
function ownerOf({ after }: ResourceChange, report: string): string {
  const names = isRecord(after) ? [...after.entries.keys()] : [];
  const declared = report
    .split(/^(?=[ \t]*resource ")/m, 200)
    .flatMap((text) => {
      const [, type, name] = /^[ \t]*resource "([\w-]+)" "([\w-]+)"/.exec(text) ?? [];
      const written = new Set(text.split(/^\}|^```/m, 1)[0]!.match(/(?<=^[ \t]{0,20}(?:dynamic ")?)[\w-]+/gm));
      return type ? { address: `${type}.${name}`, shared: names.filter((each) => written.has(each)).length } : [];
    })
    .toSorted((a, b) => b.shared - a.shared);
  if (declared[0] && (declared[0].shared > 0 || declared.length === 1)) return declared[0].address;
  const title = /^#* ?[^\n]*[a-z] [^\n]*/m.exec(report.slice(0, 600))?.[0] ?? "";
  const types = new Set(
    title
      .match(/\b[a-z][a-z\d]+(?:_[a-z\d]+)+\b/g)
      ?.filter((word) => !new RegExp(`${word} +=`).test(report) && !names.includes(word)),
  );
  return types.size === 1 ? `${[...types][0]}.this` : UNNAMED;
}
