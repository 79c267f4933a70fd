import {
  drawInstances,
  growthTitle,
  instanceName,
  keyList,
  namesLeadingTo,
  repeater,
  repetitionsOf,
} from "../causes/instance-words.ts";
import { isFirstPlan, keysOfInstance } from "../causes/repetition.ts";
import { counted, listing } from "../draw/words.ts";
import type { Rule } from "../rule.ts";

/** An object is in the configuration and not in the state. */
export const rule: Rule = {
  kind: "added",
  rank: 160,
  cause: {
    claim: ({ change }, inquiry) =>
      change.action !== "create" ? undefined : isFirstPlan(inquiry) ? ["first plan"] : keysOfInstance(change, inquiry),

    tell({ ends }, inquiry) {
      const repetitions = repetitionsOf(ends, inquiry);
      const lead = repetitions.find(({ key, sources }) => key !== undefined && sources.length === 1) ?? repetitions[0]!;
      const names = listing(repetitions.map(instanceName), 3);
      const isFirst = isFirstPlan(inquiry);
      const isGrowth = !isFirst && lead.key !== undefined;
      const keys = keyList([lead, ...repetitions]);
      const summary = isFirst
        ? "The state is empty, so everything in the configuration is created."
        : isGrowth
          ? `${repeater(lead)} now has ${keys}, which the state does not have.${repetitions.length > 1 ? ` New are ${names}.` : ""}`
          : `The configuration has ${names}, and the state does not.`;
      return {
        argument: { address: ends[0].change.address, path: [], range: lead.range },
        title: isFirst
          ? `${ends.length === 1 ? names : counted(ends.length, "resource")} ${ends.length === 1 ? "is" : "are"} created for the first time`
          : isGrowth
            ? growthTitle(lead, repetitions, "gains")
            : `${names} ${repetitions.length === 1 ? "is" : "are"} new`,
        summary,
        layer: "configuration",
        shows: "plan",
        fixes: [],
        isFinding: false,
        leadingTo: (end) => (isFirst ? [] : namesLeadingTo(end, inquiry)),
        ...drawInstances(ends, repetitions, summary, inquiry).done(),
      };
    },
  },
};
