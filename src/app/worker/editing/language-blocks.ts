const CONDITION = "condition error_message";

/**
 * What can be written in the blocks that Terraform itself defines, by the types of the blocks that lead there. A name
 * that ends in `{` is a block.
 */
const MEMBERS = new Map(
  Object.entries({
    variable: "type default description sensitive nullable ephemeral validation{",
    "variable validation": CONDITION,
    output: "value description sensitive ephemeral depends_on precondition{",
    "output precondition": CONDITION,
    module: "source version count for_each providers depends_on",
    provider: "alias",
    moved: "from to",
    import: "to id for_each provider",
    removed: "from lifecycle{",
    "removed lifecycle": "destroy",
    check: "assert{",
    "check assert": CONDITION,
    terraform: "required_version required_providers{",
    resource: "count for_each depends_on provider lifecycle{",
    "resource lifecycle":
      "create_before_destroy prevent_destroy ignore_changes replace_triggered_by precondition{ postcondition{",
    "resource lifecycle precondition": CONDITION,
    "resource lifecycle postcondition": CONDITION,
    data: "count for_each depends_on provider lifecycle{",
    "data lifecycle": "precondition{ postcondition{",
    "data lifecycle precondition": CONDITION,
    "data lifecycle postcondition": CONDITION,
    dynamic: "for_each iterator labels content{",
  }),
);

export function languageMembers(types: readonly string[]): { name: string; isBlock: boolean }[] {
  const members = MEMBERS.get(types.at(-1) === "dynamic" ? "dynamic" : types.join(" "))?.split(" ") ?? [];
  return members.map((member) => ({ name: member.replace("{", ""), isBlock: member.endsWith("{") }));
}

/** The top-level blocks, each with the number of its labels. */
export const TOP_LEVEL_BLOCKS = {
  resource: 2,
  data: 2,
  variable: 1,
  output: 1,
  module: 1,
  provider: 1,
  check: 1,
  locals: 0,
  terraform: 0,
  moved: 0,
  import: 0,
  removed: 0,
};

export const PRIMITIVE_TYPES = ["string", "number", "bool", "any"];
export const TYPE_CONSTRUCTORS = ["list", "set", "map", "object", "tuple", "optional"];
