import type { Field, Harvest } from "./model.ts";

/**
 * Gives a release that was not probed what the probes found in another, wherever both declare a field alike.
 * Limits on values are not borrowed: they change too often, and a wrong one would be a false error.
 */
export function borrow(harvest: Harvest, lender: Harvest): void {
  for (const [key, type] of harvest) {
    const lent = lender.get(key);
    if (lent && Boolean(lent.framework) === Boolean(type.framework))
      borrowBody(type.body, lent.body, Boolean(type.customizesDiff || type.framework));
  }
}

function borrowBody(body: readonly Field[], lent: readonly Field[], plansByCode: boolean): void {
  for (const field of body) {
    const like = lent.find(
      ({ name, shape }) => name === field.name && JSON.stringify(shape) === JSON.stringify(field.shape),
    );
    if (!like) continue;
    borrowFunctions(field, like);
    if (plansByCode) borrowPlanning(field, like, body);
    if (field.body && like.body) borrowBody(field.body, like.body, plansByCode);
  }
}

/** Only a function that this release declares too, though it may have been renamed. */
function borrowFunctions(field: Field, like: Field): void {
  if (field.normalise && like.normalise) field.normalise = { ...like.normalise, name: field.normalise.name };
  if (field.suppress && like.suppress) field.suppress = { ...like.suppress, name: field.suppress.name };
  if (field.hash?.kind === "custom" && like.hash?.kind === "custom")
    field.hash = { ...like.hash, name: field.hash.name };
  if (field.code?.computesDefault) field.default = like.default;
}

function borrowPlanning(field: Field, like: Field, siblings: readonly Field[]): void {
  if (field.computed && like.computed) field.filled = like.filled;
  if (
    !field.forcesReplacement &&
    field.replacesIf !== "configured" &&
    like.replacesIf &&
    like.replacesIf !== "configured"
  ) {
    field.replacesIf = like.replacesIf;
    field.replacesOn = like.replacesOn;
    field.replacesBetween = like.replacesBetween;
  }
  const invalidates = like.invalidates?.filter((name) =>
    siblings.some((sibling) => sibling.name === name && sibling.computed),
  );
  if (invalidates?.length) field.invalidates = invalidates;
}
