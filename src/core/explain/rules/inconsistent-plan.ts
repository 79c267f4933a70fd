import { formatKey } from "../../state/index.ts";
import { isRecord, isSequence, partsOf, someDeep, type Value } from "../../values/index.ts";
import { spellingOf } from "../causes/spelling.ts";
import type { Storyboard } from "../draw/storyboard.ts";
import { counted } from "../draw/words.ts";
import {
  attributeName,
  byAttribute,
  contradictionsIn,
  emptiness,
  suspectOf,
  tradePlaces,
  type Contradiction,
  type Diagnosis,
} from "../read/contradictions.ts";
import type { Rule } from "../rule.ts";

/** "Provider produced inconsistent final plan": planning again during apply gave something else. Also "… invalid plan". */
export const rule: Rule = {
  kind: "inconsistent-plan",
  rank: 45,
  detect: (inquiry) => {
    const all = contradictionsIn(inquiry, "inconsistent-plan");
    // Once the action has changed, the resource's other errors follow from that.
    const turned = new Set(all.flatMap(({ address, mismatch }) => (mismatch.form === "action" ? address : [])));
    const roots = all.filter(({ address, mismatch }) => mismatch.form === "action" || !turned.has(address));
    return byAttribute(roots).map((group) =>
      suspectOf(
        [...group, ...all.filter(({ address }) => address === group[0]!.address && turned.has(address))],
        (board) => diagnose(group, board),
        ["unconfigured", "off-configuration", "size-unknown"].includes(group[0]!.mismatch.form)
          ? {
              sides: ["Configured", "Planned by the provider"],
              verdict:
                "A provider may plan a value of its own only for a computed attribute that is not set. Terraform refuses the plan.",
            }
          : {
              sides: ["The saved plan", "Planned again at apply"],
              verdict:
                "Terraform plans each resource again just before applying it. That may fill in what was unknown, and nothing else, so it stops without changing the resource.",
            },
      ),
    );
  },
};

const AGAIN = "A second apply usually gets through, since what was unknown is known by then.";

function diagnose(group: readonly Contradiction[], board: Storyboard): Diagnosis {
  const contradiction = group[0]!;
  const { mismatch } = contradiction;
  const name = attributeName(contradiction);
  switch (mismatch.form) {
    case "action":
      return otherAction(name, mismatch.expected, mismatch.actual);
    case "unconfigured": {
      const [planned, configured] = [mismatch.planned, mismatch.configured].map((value) =>
        value ? board.text(value) : "null",
      );
      return {
        title: `The provider plans ${name} = ${planned}, which is not what is configured`,
        promised: configured!,
        found: planned!,
        why: `The configuration has ${configured} for ${name}, and the provider, most often by a default or a plan modifier, put ${planned} in its place. Terraform tolerates that only from the legacy SDK, so it often begins with a release of the provider that leaves that SDK.`,
        maintainer: `mark ${name} as computed if the provider supplies it, and never change a configured value while planning.`,
        user: `Set ${name} to ${planned}.`,
      };
    }
    case "off-configuration":
      return {
        title: `The provider plans ${name} otherwise than it is configured`,
        promised: "one value",
        found: "another value",
        why: `A default or a plan modifier of the provider's adds, removes or changes ${name} while planning. That is allowed only for a computed attribute that is not set.`,
        maintainer: `mark ${name} as computed if the provider supplies it, which a block cannot be, and never change a configured value while planning.`,
      };
    case "size-unknown":
      return {
        title: `The provider plans ${name} with an unknown number of elements`,
        promised: "a known number of elements",
        found: "an unknown number",
        why: `Most likely ${name} is a set, and the provider plans a computed field of its elements as unknown. Two such elements could turn out equal, so from two on the set's size is unknown.`,
        maintainer: `make ${name} a list or a map, or give the fields of its elements known values while planning.`,
        user: "Set every optional field of the elements.",
      };
    case "size": {
      const [promised, found] = [mismatch.expected, mismatch.actual].map((size) =>
        counted(size, mismatch.blocks ? "block" : "element"),
      );
      return {
        title: `${name} is planned with ${promised}, and has ${mismatch.actual} at apply`,
        promised: promised!,
        found: found!,
        why: `Most often ${name} comes from values that were unknown while planning. ${
          mismatch.expected === 0
            ? "The provider took the unknown for nothing, and planned none"
            : "A dynamic block over an unknown collection is planned as one placeholder, and elements of a set that are unknown alike are merged"
        }, so the plan had ${promised} where there turn out to be ${mismatch.actual}. If the plan shows no unknown there, what it is made from changed in between.`,
        layer: mismatch.blocks ? "SDK" : "provider",
        maintainer: `plan ${name} as unknown as a whole while its elements are not known.`,
        user: `Build the number of elements from values that are written in the configuration. ${AGAIN}`,
      };
    }
    case "unmatched": {
      const element = mismatch.element ? board.text(mismatch.element) : "an element";
      if (
        mismatch.side === "planned" &&
        mismatch.element &&
        isRecord(mismatch.element) &&
        isPlaceholder(mismatch.element)
      )
        return {
          title: `A placeholder in the set ${name} matches no element at apply`,
          promised: element,
          found: "no equal element",
          why: `Every field of the planned element of ${name} is unknown. Most often a dynamic block goes through a collection that was unknown while planning: that is planned as one such placeholder, which matches nothing if the collection turns out empty. Or a block has only unknown arguments, and the provider drops it once they are known.`,
          layer: "SDK",
          maintainer: `plan ${name} as unknown as a whole while its elements are not known.`,
          user: `Give the dynamic block a for_each that is known while planning. ${AGAIN}`,
        };
      const hasUnknown = mismatch.element && someDeep(mismatch.element, ({ kind }) => kind === "unknown");
      return {
        title: `An element of the set ${name} changes between plan and apply`,
        promised: mismatch.side === "planned" ? element : "no such element",
        found: mismatch.side === "planned" ? "no equal element" : element,
        why: `A set's elements are matched by their whole value, and ${element} has no match in the other plan. ${
          hasUnknown
            ? "Part of it was unknown while planning. Most often"
            : "Most often something that it is made from was not final while planning, and"
        } the provider planned its other fields differently once that was known, with a default or null for empty, or what it is made from changed in between.`,
        maintainer: `plan each field of ${name} the same whether or not the others are known, or make it a list.`,
        user: AGAIN,
      };
    }
    case "appeared":
    case "vanished":
      return {
        title: `${name}${formatKey(mismatch.key)} ${mismatch.form === "appeared" ? "appears" : "vanishes"} between plan and apply`,
        promised: `${mismatch.form === "appeared" ? "no" : "an"} element ${formatKey(mismatch.key)}`,
        found: mismatch.form === "appeared" ? "the element" : "no such element",
        why: `The plan has ${name} as if all of it were known, and at apply it has other elements. Most often the provider passed over an unknown in what it is made from, or that changed in between, as a file or another resource's attribute can.${name === "tags_all" ? " tags_all is tags merged with the provider's default_tags, so one unknown value in either is enough." : ""}`,
        maintainer: `plan ${name} as unknown whenever something that it is made from is unknown.`,
        user: `Keep unknown values, timestamp() among them, out of what ${name} is made from. ${AGAIN}`,
      };
    case "value":
      return otherValue(group, name, mismatch.expected, mismatch.actual, board);
    default:
      return {
        title: `${name} changes between plan and apply`,
        promised: mismatch.form === "sensitive" ? "(sensitive value)" : "one value",
        found: "another value",
        why: `The plan showed ${name} as known, and it was different when the resource was planned again during apply. Most often the provider treated an unknown input as final, or what ${name} is made from changed in between.`,
        maintainer: `plan ${name} as unknown whenever something that it is made from is unknown.`,
        user: AGAIN,
      };
  }
}

/** Whether all that a value holds is unknown, down through its nested blocks. */
function isPlaceholder(value: Value): boolean {
  if (!isRecord(value) && !isSequence(value)) return value.kind === "unknown";
  const parts = [...partsOf(value)];
  return parts.length > 0 && parts.every(isPlaceholder);
}

const ACTIONS = new Map(
  Object.entries({
    Update: "an update",
    NoOp: "no change",
    Create: "a create",
    DeleteThenCreate: "a replacement",
    CreateThenDelete: "a replacement",
  }),
);

function otherAction(name: string, expected: string, actual: string): Diagnosis {
  const [promised, found] = [ACTIONS.get(expected) ?? expected, ACTIONS.get(actual) ?? actual];
  if (promised === found)
    return {
      title: `${name} is replaced in another order than was planned`,
      promised: expected,
      found: actual,
      why: "Only the order of the create and the destroy differs, and Terraform decides that, not the provider. It has lost or gained create_before_destroy between plan and apply, which a resource inherits from those that depend on it.",
      layer: "Terraform",
      user: `Write create_before_destroy on ${name} itself, or upgrade Terraform.`,
    };
  return {
    title: `${name} is planned as ${promised}, and becomes ${found} at apply`,
    promised,
    found,
    why: `The provider planned ${promised}, and during apply it asked for ${found}, which nobody had approved. Most often an argument was unknown while planning and it decides only on the real value, or an input changed in between. A "(known after apply)" on an argument in the plan means the first.`,
    maintainer: "decide on replacement while the value is still unknown: an unknown that may force it must force it.",
    user: AGAIN,
  };
}

function otherValue(
  group: readonly Contradiction[],
  name: string,
  expected: Value,
  actual: Value,
  board: Storyboard,
): Diagnosis {
  const [promised, found] = [board.text(expected), board.text(actual)];
  if (actual.kind === "unknown")
    return {
      title: `${name} is known in the plan, and unknown at apply`,
      promised: "a known value",
      found,
      why: `The plan has a value for ${name}, and during apply the provider marked it as recomputed, which is too late. Most often an argument that was unknown turned out to change, or the update turned into a replacement. An error about the planned action means the second.`,
      maintainer: `mark ${name} as unknown in the first plan already, whenever an argument that it depends on is unknown.`,
      user: AGAIN,
    };
  if (tradePlaces(group))
    return {
      title: `The elements of ${name} change their places between plan and apply`,
      promised,
      found,
      why: `${name} is a list, and a planned value turns up at another position. Most often its order was not final while planning, as when it is made from a set with unknown values, or an element came or went and moved the others.`,
      user: `Order ${name} by something that is known while planning. ${AGAIN}`,
    };
  const spelling = spellingOf({ path: [], before: expected, after: actual });
  if (spelling)
    return {
      title: `${name} differs between plan and apply only in ${spelling}`,
      promised,
      found,
      why: `The two values differ only in ${spelling}. Most often ${name} comes from another resource, whose provider planned one spelling and saved the API's, or this provider normalises it in only one of its two plans.`,
      maintainer: "keep the planned spelling where the API's means the same.",
      user: `Write the value as ${found} where it comes from. ${AGAIN}`,
    };
  if (actual.kind === "null" && /^(?:false|0|"")$/.test(promised))
    return {
      title: `${name} is planned as ${promised}, and is null at apply`,
      promised,
      found,
      why: `To the legacy SDK, ${promised} and null are much the same. Most likely the provider plans its default of ${promised} while another input is unknown, and sees no difference from the state's null once that is known.`,
      maintainer: `save ${name} in the state on every read, default included.`,
      user: `Set ${name} in the configuration, or leave it out. ${AGAIN}`,
    };
  const isBlank = expected.kind === "null" || emptiness(expected) !== undefined;
  return {
    title: `${name} is planned as ${promised}, and is ${found} at apply`,
    promised,
    found,
    why: isBlank
      ? `The plan has ${promised} for ${name} as if it were final. Most often this provider took an unknown input for an empty one, or a resource that ${name} refers to was planned with ${promised} and saved with ${found}, which Terraform tolerates from the legacy SDK and reports only here.`
      : `The plan has ${promised} for ${name} as if it were final. Most often the provider reused an old value while an input was unknown, or what ${name} is made from changed during apply: a file that is read with file() or a hash, or an attribute of another resource that its provider did not plan as unknown.`,
    maintainer: `if ${name} is computed, plan it as unknown whenever an input is unknown. If it is configured, the fault is with the resource that it refers to, which must plan that attribute as unknown.`,
    user: `A log with TF_LOG=warn names an upstream resource at fault, in a warning that ends "we are tolerating it". ${AGAIN}`,
  };
}
