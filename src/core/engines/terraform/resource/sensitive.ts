import { bodyOf, isNestedBlock, membersOf, type Block, type Member } from "../../../schema/index.ts";
import { annotateParts, isSensitive, someDeep, unmarked, withMarks, type Value } from "../../../values/index.ts";

const sensitiveMembers = new WeakMap<Block, ReadonlyMap<string, Member>>();

/** Those that are sensitive, or that hold something that is. */
function sensitiveMembersOf(schema: Block): ReadonlyMap<string, Member> {
  let members = sensitiveMembers.get(schema);
  if (!members) {
    const holds = (member: Member): boolean => {
      const nested = nestingOf(member);
      return (
        (!isNestedBlock(member) && Boolean(member.sensitive)) ||
        (nested !== undefined && sensitiveMembersOf(nested.block).size > 0)
      );
    };
    sensitiveMembers.set(schema, (members = new Map(membersOf(schema).filter(([, member]) => holds(member)))));
  }
  return members;
}

function nestingOf(member: Member): { readonly nesting: string; readonly block: Block } | undefined {
  return isNestedBlock(member) ? member : member.nested;
}

function changeSensitive(value: Value, schema: Block, change: (part: Value) => Value, inSets: boolean): Value {
  const members = sensitiveMembersOf(schema);
  if (members.size === 0) return value;
  return annotateParts(value, (part, name) => {
    const member = members.get(name as string);
    if (!member) return part;
    if (!isNestedBlock(member) && member.sensitive) return change(part);
    const within = (object: Value): Value => changeSensitive(object, bodyOf(member)!, change, inSets);
    const { nesting } = nestingOf(member)!;
    if (nesting === "single" || nesting === "group") return within(part);
    if (part.kind !== "set") return annotateParts(part, within);
    return inSets && part.items.some((item) => someDeep(within(item), isSensitive)) ? change(part) : part;
  });
}

/** Marks what the schema calls sensitive. A set's members cannot be marked, so with `inSets` the whole set is. */
export function withProviderSensitivity(value: Value, schema: Block, inSets: boolean): Value {
  return changeSensitive(value, schema, (part) => withMarks(part, ["sensitive"]), inSets);
}

export function withoutProviderSensitivity(value: Value, schema: Block): Value {
  return changeSensitive(value, schema, (part) => unmarked(part, "sensitive"), false);
}
