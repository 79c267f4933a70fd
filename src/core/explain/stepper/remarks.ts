import type { Reduction } from "../../evaluate/index.ts";
import { holdsMark, isRecord, isSensitive, isSequence, isWhollyKnown, type Value } from "../../values/index.ts";
import type { Picture } from "../draw/picture.ts";
import { counted, listing, shortType, withArticle } from "../draw/words.ts";
import { causeName, chainTo, rootReason } from "../read/causes.ts";
import type { Narrator } from "./narrator.ts";
import { ownErrors } from "./reductions.ts";

/** `a list(string) of 3 elements`, `an empty object`, `a string`. */
export function kindOf(picture: Picture, value: Value): string {
  const type = shortType(value.type);
  if (value.kind === "null") return "null";
  if (value.type.kind === "dynamic") return "a value of no type yet";
  const size = picture.hides(value)
    ? undefined
    : isSequence(value)
      ? value.items.length
      : isRecord(value)
        ? value.entries.size
        : undefined;
  if (size === undefined) return withArticle(type);
  if (size === 0) return `an empty ${type}`;
  return `${withArticle(type)} ${value.kind === "object" ? `with ${counted(size, "attribute")}` : `of ${counted(size, "element")}`}`;
}

/** A value within a sentence. The picture has the elements of a collection, so the words give only its kind. */
export function inWords(picture: Picture, value: Value): string {
  if (value.kind === "unknown") return "unknown";
  if (picture.hides(value)) return "sensitive";
  const text = picture.text(value);
  return "value" in value || value.kind === "null"
    ? text
    : text.length <= 36 && !text.includes("…")
      ? `${text}, ${withArticle(shortType(value.type))}`
      : kindOf(picture, value);
}

/** Why a value is unknown. `name` is what the sentence before has called it. */
export function unknownRemark(value: Value, name?: string): string | undefined {
  const [root] = chainTo(value);
  if (root?.reason === "computed" && name && causeName(root).endsWith(name))
    return "The provider sets it during apply.";
  if (root?.reason === "computed" && name && value.kind !== "unknown" && root.address?.includes(name))
    return "The provider sets parts of it during apply.";
  return root && `${value.kind === "unknown" ? "That is" : "Part of it is unknown,"} because ${rootReason(root)}.`;
}

/** Where an unknown or a sensitive mark spreads from an operand to the whole result. */
export function takeoverRemark(
  narrator: Narrator,
  { value, errors }: Reduction,
  operands: readonly Reduction[],
): string | undefined {
  if (errors.length > 0) return undefined;
  const unknown = value.kind === "unknown" && operands.find((operand) => !isWhollyKnown(operand.value));
  const marked = isSensitive(value) && operands.find((operand) => holdsMark(operand.value, "sensitive"));
  const remarks = [
    unknown &&
      `${narrator.name(unknown, "The")} is ${unknown.value.kind === "unknown" ? "" : "partly "}unknown, so the whole result is.`,
    value.kind === "unknown" && !unknown && unknownRemark(value),
    marked &&
      `${narrator.name(marked, "The")} is ${isSensitive(marked.value) ? "" : "partly "}sensitive, so the whole result is.`,
  ];
  return remarks.filter(Boolean).join(" ");
}

/** The conversions that the expression made of its operands without being asked. */
export function conversionRemark({ picture }: Narrator, { events }: Reduction): string | undefined {
  const converted = events
    .filter((event) => event.kind === "primitive-converted")
    .filter(({ from }) => !picture.hides(from));
  if (converted.length === 0) return undefined;
  const changes = converted.slice(0, 100).map(({ from, to }) => `${picture.text(from)} becomes ${picture.text(to)}`);
  return `On the way, ${listing([...new Set(changes)], 3)}.`;
}

export function errorRemark(narrator: Narrator, reduction: Reduction): string | undefined {
  const [error] = ownErrors(reduction);
  if (!error) return undefined;
  const { picture } = narrator;
  const isSecret = picture.secret || reduction.parts.some(({ value }) => picture.hides(value));
  const detail = isSecret ? "" : ` ${error.detail.split("\n")[0]!.replace(/:$/, ".")}`;
  const fate = error.restsOn?.length
    ? " That rests on a stand-in, so it may not be Terraform's error."
    : narrator.counts(error)
      ? ""
      : " Terraform holds this error back, and in the end it does not count.";
  return `That is an error: "${error.title}".${detail}${fate}`;
}
