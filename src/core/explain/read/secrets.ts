import type { Path } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { holdsMark, isSensitive, partAt, someDeep, valueAt, visitDeep, type Value } from "../../values/index.ts";

/** Whether the part at `path` is sensitive, holds something that is, or lies within something that is. */
export function isSecretAt(value: Value | undefined, path: Path): boolean {
  if (!value) return false;
  const [step, ...rest] = path;
  if (step === undefined) return holdsMark(value, "sensitive");
  return isSensitive(value) || isSecretAt(partAt(value, step), rest);
}

/** A provider may copy a sensitive argument into an attribute with no mark, such as `id` or `tags_all`. This tells. */
export function secretCopiesOf(...objects: Value[]): (value: Value | undefined) => boolean {
  const secrets: string[] = [];
  const collect = (leaf: Value): void => {
    if (leaf.kind === "string" && leaf.value) secrets.push(leaf.value);
  };
  for (const object of objects) visitDeep(object, (part) => (isSensitive(part) ? visitDeep(part, collect) : true));
  const isCopy = (part: Value): boolean =>
    part.kind === "string" && secrets.some((secret) => part.value.includes(secret));
  return (value) => !!value && secrets.length > 0 && someDeep(value, isCopy);
}

export function isSecretPart({ before, after }: Pick<ResourceChange, "before" | "after">, path: Path): boolean {
  const copiesSecret = secretCopiesOf(before, after);
  return [before, after].some((side) => isSecretAt(side, path) || copiesSecret(valueAt(side, path)));
}
