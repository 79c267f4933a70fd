import { isPending, type ResourceChange } from "../../../plans/index.ts";
import { valueAt, type Value } from "../../../values/index.ts";
import { differencesOf, faintDifferences, placeName, type Difference } from "../../causes/differences.ts";
import { spellingOf } from "../../causes/spelling.ts";
import { Storyboard } from "../../draw/storyboard.ts";
import { lastName, listing } from "../../draw/words.ts";
import type { Finding, Suspect } from "../../finding.ts";
import type { Inquiry, Said } from "../../inquiry.ts";
import { notFound } from "../../rules/drift.ts";

type Told = Pick<Finding, "title" | "summary" | "advice"> & Partial<Pick<Finding, "layer">>;

/** What a service makes anew for each request, or moves with the clock. */
const FLEETING =
  /certificate|token|kube_?config|signature|signed_ur|expir|last_(?:seen|used|access|activ|log)|restorable/;

/** The report is about what "has changed outside of Terraform": its title says so, or it shows nothing else. */
export function refreshedOnly({ plan, said }: Inquiry): Suspect[] {
  if (plan.resources.some(isPending) && !/\boutside\b|has (?:been )?changed/i.test(said!.headline)) return [];
  return (plan.drift ?? []).flatMap((change): Suspect | [] => {
    if (change.action === "delete")
      return plan.resources.some(({ address }) => address === change.address) ? [] : gone(change, said);
    const real = differencesOf(change);
    const respaced = (change.respaced ?? []).map((path): Difference => {
      const value = valueAt(change.after, path);
      return { path, before: value, after: value };
    });
    const differences =
      [real, respaced].find(({ length }) => length > 0) ?? faintDifferences(change.before, change.after);
    const lead = differences.find((each) => !harmless(each)) ?? differences[0];
    if (change.action !== "update" || !lead) return [];
    const { address } = change;
    const names = listing([...new Set(differences.map(placeName))]);
    const how = respaced.includes(lead) ? "the layout of its JSON" : harmless(lead);
    const why =
      lead.before && lead.after && FLEETING.test(lastName(lead.path) ?? "")
        ? `Most likely the service gives a new ${placeName(lead)} each time that it is read, and the provider saves that, so every refresh finds another.`
        : `Most often the service or another resource changed ${names} after the last apply, or the provider reads back something else than it saved.`;
    const told: Told = how
      ? {
          title: `The refresh of ${address} changes ${names} only in ${how}`,
          summary: `${change.cut || change.isAbridged ? "Lines are missing, and the rest show no real change" : "The lines show no real change"}. Most likely the provider saved ${names} in one form at apply and reads another back, which differs only in ${how}. Terraform lists every difference that a refresh finds as a change made outside it.`,
          advice:
            "Run terraform apply -refresh-only to save what was read. The provider can mend it by saving the same form in Create, Update and Read.",
        }
      : {
          title: `The refresh finds that ${placeName(lead)} of ${address} has changed`,
          summary: `The note compares the state with what the provider reads now, and is no planned change. ${why}`,
          advice:
            "Run terraform apply -refresh-only to save what was read. ignore_changes does not hide the note. From Terraform 1.2 on, a plan shows it only where a planned change may depend on it.",
          layer: "cloud API",
        };
    const tell: Suspect["tell"] = () => {
      const board = new Storyboard();
      const side = (value: Value | undefined): string => (value ? board.text(value) : "nothing");
      const note = placeName(lead);
      board.column("state", "Last applied", [{ id: "value", text: side(lead.before), note }]);
      board.step("state", "Last applied", `The last apply saved ${side(lead.before)} for ${note}.`);
      board.column("found", "The refresh finds", [{ id: "value", text: side(lead.after), note, state: "changed" }]);
      board.step("refreshed", "Refreshed", told.summary);
      return { layer: "provider", ...told, shows: "plan", fixes: [], ...board.done() };
    };
    return { argument: { address, path: lead.path }, tell };
  });
}

/** What alone the two sides differ in, if they mean the same. */
function harmless(difference: Difference): string | undefined {
  if (difference.isFaint) return "being null or an empty or zero value";
  return difference.only === "order" ? "order" : spellingOf(difference);
}

function gone({ address }: ResourceChange, said: Said | undefined): Suspect {
  const told = notFound(address, said);
  const tell: Suspect["tell"] = () => ({
    ...told,
    shows: "plan",
    fixes: [],
    ...new Storyboard()
      .column("state", "In the state", [{ id: "object", text: address }])
      .step("state", "In the state", `The last apply saved ${address} in the state.`)
      .column("found", "The refresh finds", [{ id: "object", text: "nothing", state: "removed" }])
      .step("refreshed", "Refreshed", told.summary)
      .done(),
  });
  return { argument: { address, path: [] }, tell };
}
