const USES = new Map(
  Object.entries({
    for_each: "for_each cannot take null",
    count: "count cannot take null",
    dynamic: "a dynamic block cannot go through null",
    for: "a for expression cannot go through null",
    splat: "a splat cannot go through a list that is null",
    template: "null cannot be put into a string",
    condition: "a condition must be true or false",
    key: "a key cannot be null",
    operator: "the operator cannot take null",
  }),
);

/** Why null is refused, as a clause. `by` and `name` are the error's operands. */
export function nullUse(by: string | undefined, name: string | undefined): string {
  return (
    USES.get(by ?? "") ??
    (by ? `${by}() cannot take null` : name ? `null has no attribute ${name}` : "null has no elements")
  );
}
