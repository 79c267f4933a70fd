import { formatKey } from "../../state/index.ts";
import { someDeep, type Value } from "../../values/index.ts";
import { BOOKKEEPING, spellingOf } from "../causes/spelling.ts";
import type { Storyboard } from "../draw/storyboard.ts";
import { counted } from "../draw/words.ts";
import { fingerprint, isEmpty } from "../read/compare.ts";
import {
  attributeName,
  byAttribute,
  contradictionsIn,
  emptiness,
  suspectOf,
  toleratedIn,
  tradePlaces,
  type Contradiction,
  type Diagnosis,
} from "../read/contradictions.ts";
import type { Rule } from "../rule.ts";

/** "Provider produced inconsistent result after apply": what was saved is not what was planned. */
export const rule: Rule = {
  kind: "inconsistent-result",
  rank: 46,
  detect: (inquiry) =>
    byAttribute([...contradictionsIn(inquiry, "inconsistent-result"), ...toleratedIn(inquiry)]).map((group) =>
      suspectOf(group, (board) => diagnose(group, board), {
        sides: ["Planned", "Returned by apply"],
        verdict: group[0]!.tolerated
          ? "Terraform only logs this, because the provider uses the legacy SDK. It saves what was returned, and the next plan asks for the value again."
          : "Apply may fill in what was unknown, and nothing else. Terraform saves what was returned and stops with an error. A new object is then tainted, and the next plan replaces it.",
      }),
    ),
};

const KEEP_PLANNED =
  "where the API does not return it, keep the planned value in Create and Update, and the prior one in Read.";

function diagnose(group: readonly Contradiction[], board: Storyboard): Diagnosis {
  const { mismatch, path } = group[0]!;
  const name = attributeName(group[0]!);
  const list = String(
    path
      .slice(
        0,
        path.findLastIndex((step) => typeof step === "number"),
      )
      .findLast((step) => typeof step === "string") ?? name,
  );
  // A block that can occur once is a list too, so the first position alone says little.
  const isPositional = typeof path.at(-1) === "number" || path.some((step) => typeof step === "number" && step > 0);
  switch (mismatch.form) {
    case "value":
      return isReordered(group)
        ? {
            title: `${list} comes back from apply in another order`,
            promised: board.text(mismatch.expected),
            found: board.text(mismatch.actual),
            why: `The API or the provider returns the elements of ${list} in its own order. It is a list, so Terraform compares position by position, and finds other values there than were planned.`,
            maintainer: `make ${list} a set, or put the API's answer into the planned order before saving it.`,
            user: `Write the elements of ${list} in the order in which the API returns them.`,
          }
        : otherValue(name, mismatch.expected, mismatch.actual, board, isPositional ? list : undefined);
    case "absent":
      return path.length === 0
        ? {
            title: `${name} is not found straight after apply`,
            promised: "an object",
            found: "nothing",
            why: "The provider made or changed the object, read it back, and did not find it. Most often the API shows a new object only after a delay, or the provider looks for it under another id or spelling than the API gave it.",
            maintainer:
              "retry the read that follows Create, and fail there in place of clearing the id. Check that the id is the one that the API returns.",
            user: "The object may exist without being in the state: look for it, and import it before applying again.",
          }
        : {
            title: `The ${name} block is gone after apply`,
            promised: `a ${name} block`,
            found: "no block",
            why: `The plan has a ${name} block, and the provider returned the object without it. Most often it was not sent or not kept by the API, or it is not read back.`,
            maintainer: `send ${name} and read it back; ${KEEP_PLANNED}`,
          };
    case "present":
      if (path.length === 0)
        return {
          title: `${name} is still there after it was destroyed`,
          promised: "nothing",
          found: "an object",
          why: "The plan removes the object, and the provider returned one all the same.",
          maintainer: "return no state from Delete once the object is gone.",
        };
      return {
        title: `Apply returns a ${name} that was planned to be absent`,
        promised: `no ${name}`,
        found: `a ${name}`,
        why: `The plan has no ${name}, and the provider returned one: the API fills it in, or the request did not clear it.`,
        maintainer: `clear ${name} in the request when it is removed, and leave it null when the API only returns its defaults.`,
        user: `Write ${name} out with the values that the API keeps.`,
      };
    case "vanished":
      return {
        title: `Apply loses ${name}${formatKey(mismatch.key)}`,
        promised: `an element ${formatKey(mismatch.key)}`,
        found: "no such element",
        why: `The provider returned ${name} without an element that was planned. It did not send it, or the API dropped it, merged it with another or spells its key differently.`,
        maintainer: `check that every element of ${name} is sent; ${KEEP_PLANNED}`,
      };
    case "appeared":
      return addedByApi(name, `no element ${formatKey(mismatch.key)}`, `an element ${formatKey(mismatch.key)}`);
    case "size": {
      const [promised, found] = [mismatch.expected, mismatch.actual].map((size) =>
        counted(size, mismatch.blocks ? "block" : "element"),
      );
      return mismatch.actual > mismatch.expected
        ? addedByApi(name, promised!, found!)
        : {
            title: `Apply returns ${found} of ${name}, where ${mismatch.expected} were planned`,
            promised: promised!,
            found: found!,
            why: `The provider returned less of ${name} than was planned. Most often the rest was not sent or not kept by the API, or it is not read back.`,
            maintainer: `send all of ${name} and read it back; ${KEEP_PLANNED}`,
          };
    }
    case "unmatched": {
      const element = mismatch.element ? board.text(mismatch.element) : "an element";
      if (mismatch.side === "actual") return addedByApi(name, "no such element", element);
      if (mismatch.element && "value" in mismatch.element)
        return {
          title: `The set ${name} comes back without ${element}`,
          promised: element,
          found: "no such element",
          why: `The plan has ${element} in ${name}, and what the provider read back does not. If ${name} is configured, the API did not keep it, does not show it yet, or spells it otherwise. If it is not, the provider planned the state's elements for something that apply changes.`,
          maintainer: `keep the planned spelling, and wait until the API shows the change. If ${name} is computed, plan it as unknown when it can change.`,
          user: "Compare it with `terraform state show`, and write it as it was saved.",
        };
      const hasUnknown = mismatch.element && someDeep(mismatch.element, ({ kind }) => kind === "unknown");
      return {
        title: `An element of the set ${name} comes back changed`,
        promised: element,
        found: "no equal element",
        why: `A set's elements are matched by their whole value, and after apply none equals ${element}${hasUnknown ? " in its known fields" : ""}. The API dropped it, or one field came back different: a default, another spelling, or null for empty.`,
        maintainer: `compare the planned element of ${name} with the saved one. Keep null, empty and the configured spelling as they were planned, and mark the fields that the API fills in as computed.`,
        user: "Compare the element with `terraform state show`, and write each field as it was saved.",
      };
    }
    case "sensitive":
      return {
        title: `Something in ${name}, which is sensitive, comes back changed`,
        promised: "(sensitive value)",
        found: "another sensitive value",
        why: `Terraform does not say how ${name} differs, since it holds a sensitive value. Most often the API leaves a secret out of its answer or masks it, and the provider saved that answer, or some part comes back in another form, such as null for empty. terraform state pull shows what was saved.`,
        maintainer: `do not take secrets in ${name} from the API's answer: ${KEEP_PLANNED}`,
      };
    case "still-unknown":
      return {
        title: `${name} is still unknown after apply`,
        promised: "(known after apply)",
        found: "still unknown",
        why: `The plan left ${name} unknown, and the provider's Create or Update never gave it a value. Most often it does not set it on this path, or it stopped early with another error.`,
        maintainer: `set ${name} on every path through Create and Update, to null if the API has none.`,
        user: `If ${name} can be configured, setting it avoids the unknown.`,
      };
    default:
      return {
        title: `Apply returns another ${name} than was planned`,
        promised: "one value",
        found: mismatch.form === "type" ? "a value of another type" : "another value",
        why: `What the provider returned for ${name} differs from its own plan${mismatch.form === "type" ? " in its type" : ""}. Terraform holds a provider to every value that the plan showed.`,
        maintainer: `return ${name} as it was planned, or plan it as unknown.`,
      };
  }
}

/** A value also turns up elsewhere when an element before it is dropped, but then not every value is a planned one. */
function isReordered(group: readonly Contradiction[]): boolean {
  const pairs = group.flatMap(({ mismatch }) => (mismatch.form === "value" ? mismatch : []));
  const planned = new Set(pairs.map(({ expected }) => fingerprint(expected)));
  return tradePlaces(group) && pairs.every(({ actual }) => planned.has(fingerprint(actual)));
}

function addedByApi(name: string, promised: string, found: string): Diagnosis {
  return {
    title: `Apply returns more in ${name} than was planned`,
    promised,
    found,
    why: `The plan has ${promised} in ${name}, and the provider returned ${found}. If ${name} is configured, the API adds entries of its own or keeps ones that the request did not remove, and the provider saves them all. If it is not, the provider planned the state's entries for something that apply changes.`,
    maintainer: `remove what is no longer configured, and leave the API's own entries out of ${name} or put them in a computed attribute.`,
    user: `Add the extra entries to ${name} in the configuration.`,
  };
}

/** `list` is the list that the value stands in, if there is one. */
function otherValue(name: string, expected: Value, actual: Value, board: Storyboard, list?: string): Diagnosis {
  const [promised, found] = [board.text(expected), board.text(actual)];
  const sides = { promised, found };
  const empty = emptiness(expected.kind === "null" ? actual : expected);
  if (empty && (expected.kind === "null" || actual.kind === "null")) {
    const [was, is] = expected.kind === "null" ? ["null", empty] : [empty, "null"];
    return {
      ...sides,
      title: `${name} is planned as ${was} and comes back as ${is}`,
      why: `To the API, null and ${empty} are the same, and the provider turned one into the other. To Terraform they are two values.`,
      maintainer: `keep empty as empty and null as null: when the API returns nothing for ${name}, save whichever of the two was planned.`,
      user:
        expected.kind === "null"
          ? `Set ${name} = ${found}.`
          : `Leave ${name} out, or set it to null, when it is empty.`,
    };
  }
  if (expected.kind === "null" || empty)
    return {
      ...sides,
      title: `${name} is planned as ${empty ? "empty" : "null"}, and comes back as ${found}`,
      why: `The plan has ${promised} for ${name}, where the provider saved ${found}. Most often the API filled in or kept a value for something that is not set and not marked as computed, or it is computed, and the provider planned the state's ${promised} in place of an unknown.`,
      maintainer: `mark ${name} as computed as well as optional, so that it is unknown when it is not set; or give it the API's default. If it is computed already, do not plan it from the state.`,
      user: `If ${name} can be configured, set it to ${found}.`,
    };
  if (actual.kind === "string" && /^(?:\*{3,}|\W?redacted\W?)$/i.test(actual.value))
    return {
      ...sides,
      promised: "the configured value",
      title: `${name} comes back masked`,
      why: `The API hides ${name} in its answer, as ${found}, and the provider saved the mask in place of the value.`,
      maintainer: `do not take ${name} from the API's answer: keep the planned value, and mark it sensitive.`,
    };
  const spelling = respelling(expected, actual);
  if (spelling)
    return {
      ...sides,
      title: `${name} comes back differing only in ${spelling}`,
      why: `The provider saved ${promised} as ${found}, which differs only in ${spelling}. Most often that is the API's spelling, or the provider rewrites it itself.`,
      maintainer: `suppress the difference: give ${name} a type with semantic equality, or keep the planned spelling when it means the same.`,
      user: `Write ${name} as the API does: ${found}.`,
    };
  if (isEmpty(actual))
    return {
      ...sides,
      title: `${name} is planned as ${promised} and comes back as ${found}`,
      why: `The plan has ${promised}, and the provider returned ${found}, which is what Go gives for a field that was never filled in. Most often ${name} was not sent or was ignored by the API, or it is not returned or not read back.`,
      maintainer: `check that ${name} is in the request and is read from the answer; ${KEEP_PLANNED}`,
    };
  if (BOOKKEEPING.test(name) && /_at$|time|modified|updated|^etag$|revision|generation/.test(name))
    return {
      ...sides,
      title: `${name} is planned to stay as it is, and apply changes it`,
      why: `By its name, ${name} is most likely the service's own, and changes with each update. If so, the provider planned the old value, ${promised}, where it should have planned an unknown, and then saved ${found}.`,
      maintainer: `plan ${name} as unknown whenever there is an update: do not give it UseStateForUnknown.`,
    };
  if (list && !isEmpty(expected))
    return {
      ...sides,
      title: `${name} is planned as ${promised} and comes back as ${found}`,
      why: `The plan has ${promised} at this position of ${list}, and the provider returned ${found}. Either the API returns the elements in another order, and this is another element's value, or it changed this one. If another element was planned with ${found}, it is the first.`,
      maintainer: `make ${list} a set, or put the API's answer into the planned order and spelling before saving it.`,
      user: `Write ${list} as terraform state show has it.`,
    };
  return {
    ...sides,
    title: `${name} is planned as ${promised} and comes back as ${found}`,
    why: `The plan has ${promised} for ${name}, and the provider returned ${found}. If ${name} is configured, the API rewrote that value or did not take it${isEmpty(expected) ? ", or the request left it out as a zero" : ""}. If it is not, the provider planned an old or default value for something that apply changes.`,
    maintainer: `if ${name} can change during apply, plan it as unknown in place of reusing the state's value. Otherwise check that it is sent, and report it when the API refuses it.`,
    user: `If ${name} is configured and ${found} will do, write that.`,
  };
}

/** What alone two values differ in, if they mean the same. */
function respelling(expected: Value, actual: Value): string | undefined {
  const [was, is] = [expected, actual].map((value) =>
    value.kind === "string" && /^\d{4}-\d\d-\d\d/.test(value.value) ? Date.parse(value.value) : NaN,
  );
  return was === is ? "the form of the time" : spellingOf({ path: [], before: expected, after: actual });
}
