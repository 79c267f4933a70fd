import { groupBy } from "../../base/index.ts";
import type { Suspect } from "../finding.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { withoutKeys } from "../read/address.ts";
import type { CauseRule } from "../rule.ts";
import type { Node } from "./node.ts";

/** For a kind whose findings are detected anyway: each is the cause of the differences in its own argument. */
export function causeFromSuspects(kind: string, detect: (inquiry: Inquiry) => readonly Suspect[]): CauseRule {
  const byArgument = perInquiry((inquiry) =>
    groupBy(detect(inquiry), ({ argument }) => `${argument.address} ${argument.path[0]}`),
  );
  const suspectFor = ({ change, difference }: Node, inquiry: Inquiry): Suspect | undefined =>
    difference && byArgument(inquiry).get(`${change.address} ${difference.path[0]}`)?.[0];
  return {
    claim: (end, inquiry) =>
      suspectFor(end, inquiry) && [`${kind} ${withoutKeys(end.change.address)} ${end.difference!.path[0]}`],
    tell: ({ ends: [end] }, inquiry) => {
      const suspect = suspectFor(end, inquiry)!;
      return { ...suspect.tell(), argument: suspect.argument, isFinding: false };
    },
  };
}
