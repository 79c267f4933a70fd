import type { Plan, ResourceChange } from "../../plans/index.ts";
import { keyedPartsOf, partAt, valueAt } from "../../values/index.ts";
import { scalarText } from "../causes/differences.ts";
import { changeItem } from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import type { Rule } from "../rule.ts";

/** In a real plan, a provider makes a value "(known after apply)" that it could have kept. */
export const rule: Rule = {
  kind: "turns-unknown",
  rank: 130,
  detect: ({ plan }) => (plan.readFrom ? forgottenIds(plan) : []),
};

/** What people put in place of any id, so that two which are equal need not be the same. */
const REDACTED = /^(?:[x*.…_-]*|\W*(?:redacted|hidden|removed|snip)\W*)$/i;

/** An update in place that makes the object's own id unknown, and so replaces what refers to it. */
function forgottenIds({ resources }: Plan): Suspect[] {
  const forced = new Map(
    resources.flatMap((change) =>
      change.replacePaths.flatMap((path) =>
        valueAt(change.after, path)?.kind === "unknown"
          ? [[scalarText(valueAt(change.before, path)), change] as const]
          : [],
      ),
    ),
  );
  if (forced.size === 0) return [];
  return resources.flatMap(({ address, action, before, after }): Suspect | [] => {
    const ids = [...keyedPartsOf(after)].filter(
      ([key, { kind }]) => kind === "unknown" && /^(?:id|arn|uu?id)$/.test(`${key}`),
    );
    const userOf = (key: string | number): ResourceChange | undefined => {
      const id = scalarText(partAt(before, key)) ?? "";
      return REDACTED.test(id) ? undefined : forced.get(id);
    };
    const [name] = (action === "update" && ids.find(([key]) => userOf(key))) || [];
    if (name === undefined) return [];
    const user = userOf(name)!;
    const summary = `An update in place keeps the object, but the provider plans its ${name} as unknown all the same. ${user.address} refers to that ${name}, an unknown value counts as changed, and so it is replaced.`;
    const board = new Storyboard().column("update", "Updated", [
      { id: "id", text: "(known after apply)", note: `${address}.${name}`, state: "unknown" },
    ]);
    board.step("unknown", "Unknown", `${address} is only updated, yet its ${name} turns unknown.`);
    board.column("outcome", "The plan", [changeItem(user, ["id"])]).step("outcome", "The outcome", summary);
    const told = {
      title: `Updating ${address} makes its ${name} unknown, which replaces what refers to it`,
      summary,
      advice: `Apply the update by itself first, with -target=${address}. The provider can mend it with UseStateForUnknown on ${name}.`,
    };
    return {
      argument: { address, path: [name] },
      tell: () => ({ ...told, layer: "provider", shows: "plan", fixes: [], ...board.done() }),
    };
  });
}
