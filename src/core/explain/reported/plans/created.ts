import type { ResourceChange } from "../../../plans/index.ts";
import { isSensitive, keyedPartsOf } from "../../../values/index.ts";
import { differencesOf } from "../../causes/differences.ts";
import type { Inquiry } from "../../inquiry.ts";
import { isEdit } from "../../read/compare.ts";
import { isAboutOrdering, isIssue, isNamedIn, secrecyComplaint } from "../said.ts";
import type { Diagnosis } from "./diagnose.ts";
import { usualFor } from "./unshown.ts";

const CREATED_AGAIN =
  /re-?creat|\bcreat\w+ .*\b(?:again|every|each|always)|\b(?:always|keeps?|every|each)\b.*\b(?:creat|chang)|duplicate/i;

const ELSEWHERE = /\b(?:another|different|other|fresh) (?:machine|environment|platform|computer|runner|checkout)/i;

/** A create that somebody complains of. */
export function createdAgain(change: ResourceChange, inquiry: Inquiry): Diagnosis | undefined {
  return (
    missing(change, inquiry) ?? unordered(change, inquiry) ?? unhidden(change, inquiry) ?? prelude(change, inquiry)
  );
}

/** The title complains of an order, and the layout of 0.11 shows by its hash codes that a collection is a set. */
function unordered({ address, after }: ResourceChange, { said }: Inquiry): Diagnosis | undefined {
  if (!said || said.recurs || !isAboutOrdering(said.headline)) return undefined;
  const [name] =
    [...keyedPartsOf(after)].find(
      ([key, part]) => part.kind === "set" && part.items.length > 1 && isNamedIn(said.code, String(key)),
    ) ?? [];
  if (name === undefined) return undefined;
  return {
    title: `${name} of ${address} is printed as a set`,
    facts: `The report speaks of order, and ${name} is printed as a set is.`,
    explanations: ["unordered"],
    name: String(name),
  };
}

/** The title complains that a plan prints a secret. No value is repeated here. */
function unhidden({ address, after }: ResourceChange, { said }: Inquiry): Diagnosis | undefined {
  if (!said || secrecyComplaint(said) !== "printed") return undefined;
  const printed = [...keyedPartsOf(after)].flatMap(([key, part]) =>
    part.kind === "string" && !isSensitive(part) ? String(key) : [],
  );
  const name = printed.find((each) => /pass|secret|token|key$|credential|^value$/.test(each));
  if (name === undefined) return undefined;
  return {
    title: `${name} of ${address} is printed in the clear`,
    facts: `The plan prints ${name}, so it has no sensitive mark there.`,
    explanations: ["schemaUnmarked", "markLost"],
    name,
  };
}

/** The title tells of a later plan, and the text breaks off in one that only creates. */
function prelude(change: ResourceChange, { said, plan }: Inquiry): Diagnosis | undefined {
  if (!said || !change.cut || !isIssue(said) || plan.resources.some(({ action }) => action !== "create"))
    return undefined;
  const isAboutLater = said.imported
    ? /replac|forc|diff/i.test(said.headline)
    : said.recurs || isAboutOrdering(said.headline);
  if (!isAboutLater) return undefined;
  const { explanations, facts } = usualFor(change, said);
  return {
    title: "The lines do not show the change that the report is about",
    facts: `They break off while ${change.address} is created.${facts}`,
    explanations,
    name: "an argument",
    kind: "edited",
    advice: "Post the plan that has the change.",
  };
}

function missing({ address, cut }: ResourceChange, { said, plan }: Inquiry): Diagnosis | undefined {
  if (
    said &&
    /\bimport/i.test(said.headline) &&
    !(cut && /replac|forc|diff/i.test(said.headline)) &&
    !plan.resources.some(isEdit) &&
    plan.resources.filter(({ action }) => action === "create").length === 1
  )
    return {
      title: `${address} is created, though the report speaks of an import`,
      facts: "It is created and not replaced, so after the refresh the state has nothing at this address.",
      explanations: ["otherAddress", "notFound"],
    };
  const others = plan.resources.filter(({ action }) => action !== "create");
  if (said?.upgraded && others.length === 0 && !plan.isWhole && /re-?creat|destroy|replac/i.test(said.headline))
    return {
      title: `${address} is created, though the report speaks of replacing`,
      facts:
        "It is created and not replaced, so the state has nothing at this address. The report speaks of a change of release.",
      explanations: ["readdressed", "notFound"],
    };
  // Beside a real difference, a create is more likely something new that the same plan makes.
  const isReal = (other: ResourceChange): boolean =>
    differencesOf(other).some(({ after }) => after?.kind !== "unknown");
  const exists = /already (?:exists|in (?:the )?state|created)/i.test(said?.headline ?? "");
  if (said && CREATED_AGAIN.test(said.headline) && ELSEWHERE.test(said.prose) && !others.slice(0, 20).some(isReal))
    return {
      title: `${address} seems to be created again on another machine`,
      facts:
        "It is created and not replaced, so after the refresh the state does not have it. The report speaks of running Terraform somewhere else.",
      explanations: ["deleted", "notFound"],
    };
  const isUnedited = /\b(?:no|without) (?:\w+ )?changes?\b/i.test(said?.headline ?? "");
  if (!said || !(said.recurs || exists || isUnedited) || others.slice(0, 20).some(isReal)) return undefined;
  const isSecondPlan = others.some(isEdit) || plan.drift?.some((gone) => gone.address === address);
  if (!isSecondPlan && !exists && !CREATED_AGAIN.test(said.headline)) return undefined;
  return {
    title: `${address} seems to be created again`,
    facts:
      "It is created and not replaced, so after the refresh the state does not have it. The report suggests that it was applied before.",
    // One provider may lose its objects. Several seldom do so at once.
    explanations:
      new Set(plan.resources.flatMap(({ action, provider }) => (action === "create" ? provider : []))).size > 1 &&
      !isSecondPlan
        ? ["otherState", "deleted"]
        : ["notFound", "deleted"],
  };
}
