import { recorded } from "../../releases/index.ts";
import { isWhollyKnown, mapValue, STRING, stringValue, type Value } from "../../values/index.ts";
import { get, isTrue, pairsOf, textOf } from "../access.ts";
import { isAtLeast, type Draft, type Model, type Subject } from "../model.ts";
import { fromProvider, setting } from "../setting.ts";

const ATTRIBUTION = "goog-terraform-provisioned";

/** The label that marks what Terraform made. It is on by default from 6.0.0, and is added only at creation unless asked. */
function attribution({ setup, creating }: Draft, effective: Value): [string, Value][] {
  const asked = get(setup.config, "add_terraform_attribution_label");
  if (!(asked.kind === "null" ? isAtLeast(setup.release, "6.0.0") : isTrue(asked))) return [];
  const proactive = textOf(get(setup.config, "terraform_attribution_label_addition_strategy")) === "PROACTIVE";
  return creating || proactive || get(effective, ATTRIBUTION).kind !== "null"
    ? [[ATTRIBUTION, stringValue("true")]]
    : [];
}

/** What the cloud has, with Terraform's own entries as they were replaced by those it has now. */
function planEffective(draft: Draft, name: string, before: Value, after: Value): void {
  const others = pairsOf(draft.before(name)).filter(([key]) => get(before, key).kind === "null");
  draft.set(name, fromProvider(mapValue([...others, ...pairsOf(after)], STRING), draft.work.site.address));
}

function planLabels(draft: Draft): void {
  if (!draft.has("terraform_labels")) return;
  const own = draft.after(draft.has("labels") ? "labels" : "resource_labels");
  if (!isWhollyKnown(own)) {
    draft.setUnknown("terraform_labels");
    return draft.setUnknown("effective_labels");
  }
  const defaults = pairsOf(get(draft.setup.config, "default_labels"));
  const all = mapValue([...defaults, ...attribution(draft, draft.before("effective_labels")), ...pairsOf(own)], STRING);
  draft.set("terraform_labels", fromProvider(all, draft.work.site.address));
  planEffective(draft, "effective_labels", draft.before("terraform_labels"), all);
}

function planAnnotations(draft: Draft): void {
  if (!draft.has("effective_annotations")) return;
  const own = draft.after("annotations");
  if (isWhollyKnown(own)) planEffective(draft, "effective_annotations", draft.before("annotations"), own);
  else draft.setUnknown("effective_annotations");
}

function invent(name: string, subject: Subject): string | undefined {
  const chosen = (argument: string): string => subject.text(argument) || textOf(setting(subject.setup, argument));
  const project = chosen("project") || "example-project";
  if (name === "project") return project;
  if (name === "region" || name === "zone") return chosen(name) || (name === "zone" ? "us-central1-a" : "us-central1");
  const path = `projects/${project}/${subject.type.split("_").at(-1)}s/${subject.text("name") ?? subject.chance("id", 8)}`;
  if (name === "id") return path;
  return name === "self_link" ? `https://www.googleapis.com/${subject.type.split("_")[1]}/v1/${path}` : undefined;
}

export const GOOGLE: Model = {
  wordingFrom: { terse: "3.40.0", titled: "3.80.0", quoted: "5.21.0" },
  entries: [
    {
      types: ["*"],
      evidence: recorded("google 7.33.0"),
      plan: planLabels,
      plans: ["terraform_labels", "effective_labels"],
    },
    { types: ["*"], evidence: recorded("google 7.33.0"), plan: planAnnotations, plans: ["effective_annotations"] },
  ],
  invent,
};
