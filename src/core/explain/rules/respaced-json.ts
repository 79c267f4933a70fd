import type { Path } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { overlap } from "../read/compare.ts";
import { nameOf } from "../stories/untold.ts";

/** A replacement plans every argument afresh, so a layout that does not force it is no part of its cause. */
export function respacedIn({ action, respaced = [], replacePaths }: ResourceChange): Path[] {
  return respaced.filter((path) => !isReplacement(action) || replacePaths.some((forcing) => overlap(forcing, path)));
}

/** For `value-rewritten`: the plan itself says that two JSON texts differ only in white space, though not where. */
export const respacedJson: (inquiry: Inquiry) => Suspect[] = perInquiry(({ plan, said }) =>
  plan.resources.flatMap((change) =>
    respacedIn(change).map((path): Suspect => {
      const { address, action } = change;
      const name = nameOf({ address, path });
      const effect = isReplacement(action) ? " That cannot be changed in place, so the resource is replaced." : "";
      const summary = `The state and the configuration hold the same JSON in ${name}, with other white space or another order of keys. ${said && !said.recurs ? "Unless it was just reformatted, the" : "The"} API keeps its own layout, and the provider compares the two as plain strings.${effect}`;
      const tell: Suspect["tell"] = () => ({
        title: `${name} of ${address} differs only in the layout of its JSON`,
        summary,
        advice: `Write ${name} with jsonencode(), which gives the compact form that most APIs return. If it comes from a file, check that file's line ends. The provider can mend it by comparing the parsed JSON, with a DiffSuppressFunc or a normalised JSON type.`,
        layer: "provider",
        shows: "plan",
        fixes: [],
        ...new Storyboard()
          .column("state", "In the state", [{ id: "value", text: "JSON in one layout", note: name }])
          .step("state", "In the state", `The state has ${name} as the API returned it.`)
          .column("now", "Configured", [
            { id: "value", text: "the same JSON in another", note: name, state: "changed" },
          ])
          .step("compared", "Compared", summary)
          .done(),
      });
      return { argument: { address, path }, tell };
    }),
  ),
);
