import type { Finding, FindingKind, Item, Layer } from "../../explain/index.ts";
import type { PrintedError } from "../../plans/text/index.ts";
import { REPORTED, reportedSteps } from "./reported.ts";

/** An error that, by its words alone, is of one kind of finding. */
interface Symptom {
  readonly kind: FindingKind;
  readonly layer: Layer;
  readonly matches: (error: PrintedError) => boolean;
  readonly title: (attribute: string) => string;
  readonly cause: string;
  readonly remedy: string;
  /** What the value was when it was refused. */
  readonly value: Omit<Item, "id">;
}

const INNER_LIST = { id: "inner", text: "list" };

const SYMPTOMS: readonly Symptom[] = [
  {
    kind: "list-wrapped",
    layer: "configuration",
    matches: ({ title, detail }) =>
      /^(?:Incorrect attribute value type|Invalid value for)/.test(title) &&
      /(?:element \d+|incorrect (?:set|list) element type): (?:string|number) required/.test(detail) &&
      !/(?:\bis (?:an? )?|but have )(?:object|map)|(?:list|set) of (?:object|map)/.test(detail),
    title: (attribute) => `${attribute} gets a list inside a list`,
    cause:
      "An element is not a plain value. Usually brackets hold something that is a list already, here or where the value comes from: from Terraform 0.12 they are not flattened.",
    remedy: "Drop the brackets, or join the lists with concat or flatten.",
    value: { text: "list", children: [INNER_LIST] },
  },
  {
    kind: "set-not-indexable",
    layer: "configuration",
    matches: ({ title, detail }) =>
      title === "Cannot index a set value" ||
      (/^Invalid (?:index|function argument)|^Error in function call/.test(title) &&
        /does not have any indices|Elements of a set are identified|cannot read elements from set/.test(detail)),
    title: (attribute) => `${attribute} asks a set for an element by position`,
    cause: "The elements of a set have no positions, so there is no first one to take.",
    remedy: "Use for_each or a for expression over the set, or one() if it has a single element.",
    value: { text: "set", note: "no positions" },
  },
  {
    kind: "unknown-count",
    layer: "Terraform",
    matches: ({ title, detail }) =>
      /value of 'count' cannot be computed/.test(title) ||
      (/^Invalid (?:count|for_each) argument/.test(title) && /until apply|during apply/.test(detail)),
    title: (attribute) => `${attribute} needs a value that only apply can give`,
    cause: "Terraform must list the instances while it plans, and this value is not known until apply.",
    remedy: "Derive the number or the keys from values that are written in the configuration.",
    value: { text: "(known after apply)", state: "unknown" },
  },
  {
    kind: "list-lost-type",
    layer: "Terraform",
    matches: ({ title }) => title.endsWith("should be a list"),
    title: (attribute) => `${attribute} is no longer a list`,
    cause: "Up to Terraform 0.11, a list that holds an unknown value turns into one unknown string.",
    remedy: "Put brackets around the interpolation, or move to Terraform 0.12.",
    value: { text: "unknown string", state: "unknown" },
  },
  {
    kind: "unknown-dynamic-block",
    layer: "Terraform",
    matches: ({ title, detail, placeLost }) =>
      /^Insufficient \w+ blocks/.test(title) && placeLost === true && /At least (?!1 )/.test(detail),
    title: (attribute) => `The dynamic ${attribute} blocks are counted too early`,
    cause:
      "While Terraform validates, every variable is unknown, and up to 0.12.5 a dynamic block then counts as one block.",
    remedy: "Move to Terraform 0.12.6 or later.",
    value: { text: "1 placeholder block", state: "unknown" },
  },
];

/** What an error says by itself, for where its configuration is not shown or does not give it. */
export function findingInError(error: PrintedError): Finding | undefined {
  const symptom = SYMPTOMS.find(({ matches }) => matches(error));
  if (!symptom) return undefined;
  const {
    address = "",
    title,
    operands: { source, argument },
  } = error;
  const attribute = /\b(count|for_each)\b/.exec(symptom.kind === "unknown-count" ? title : "")?.[1] ?? argument ?? "";
  const pointed = `The error points at ${attribute || "an expression"}${address && ` of ${address}`}.`;
  return {
    ...REPORTED,
    kind: symptom.kind,
    layer: symptom.layer,
    shows: "error",
    address,
    attribute,
    title: symptom.title(attribute || "An expression"),
    summary: `${symptom.cause} ${symptom.remedy}`,
    steps: reportedSteps([
      {
        key: "written",
        label: "Written",
        caption: pointed,
        items: [{ id: "value", text: source?.trim() ?? attribute }],
      },
      { key: "value", label: "Evaluated", caption: symptom.cause, items: [{ id: "value", ...symptom.value }] },
      {
        key: "refused",
        label: "Refused",
        caption: `Terraform stops with "${title}". ${symptom.remedy}`,
        items: [{ id: "value", text: title, state: "error" }],
      },
    ]),
  };
}
