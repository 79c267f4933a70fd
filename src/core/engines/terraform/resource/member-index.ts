import { groupBy, type Budget } from "../../../base/index.ts";
import { keyedPartsOf, orderText, partAt, type Value } from "../../../values/index.ts";

/** In units of work: holding one member against another. */
export const COMPARISON = 100;

/** The members of a set of objects by their attributes, so that pairing two sets need not try all with all. */
export class MemberIndex {
  private readonly members: readonly Value[];
  private readonly budget: Budget | undefined;
  private readonly byAttribute = new Map<string, ReadonlyMap<string, readonly Value[]>>();

  constructor(members: readonly Value[], budget?: Budget) {
    this.members = members;
    this.budget = budget;
  }

  /** The first that passes `test`, which must fail any member that differs from a known primitive of `like`. */
  find(like: Value, test: (member: Value) => boolean, isTaken?: (member: Value) => boolean): Value | undefined {
    return this.candidates(like).find((member) => {
      const taken = isTaken?.(member);
      this.budget?.spend(taken ? 1 : COMPARISON);
      return !taken && test(member);
    });
  }

  private candidates(like: Value): readonly Value[] {
    let fewest = this.members;
    for (const [name, part] of keyedPartsOf(like)) {
      if (fewest.length <= 1) break;
      if (like.kind !== "object" || !("value" in part)) continue;
      const agreeing = this.indexOf(name as string).get(orderText(part)) ?? [];
      if (agreeing.length < fewest.length) fewest = agreeing;
    }
    return fewest;
  }

  private indexOf(name: string): ReadonlyMap<string, readonly Value[]> {
    let index = this.byAttribute.get(name);
    if (!index) {
      const textOf = (part: Value | undefined): string => (part && "value" in part ? orderText(part) : "");
      this.byAttribute.set(name, (index = groupBy(this.members, (member) => textOf(partAt(member, name)))));
    }
    return index;
  }
}
