import { traversalsIn, type Block, type Expression, type Traversal } from "../syntax/index.ts";
import { requireTraversal, staticList, unquoted } from "./constants.ts";
import { layout, readBody, type Content } from "./content.ts";
import type { Loading } from "./loading.ts";
import type { Condition } from "./module.ts";

const CONDITION = layout({ condition: { required: true }, error_message: { required: true } });

/** All blocks of one type: `validation`, `precondition`, `postcondition` or `assert`. */
export function decodeConditions(loading: Loading, content: Content, type: string): Condition[] {
  return content.blocksOf(type).flatMap((block) => decodeCondition(loading, block) ?? []);
}

function decodeCondition(loading: Loading, block: Block): Condition | undefined {
  const content = readBody(loading, block.body, CONDITION);
  const condition = content.value("condition");
  const errorMessage = content.value("error_message");
  if (condition && traversalsIn(condition).length === 0 && loading.release.does("customConditions")) {
    const detail = "This condition refers to nothing, so its result could never change.";
    loading.error(`Invalid ${block.type} expression`, detail, condition.range);
  }
  return condition && errorMessage && { condition, errorMessage, range: block.headerRange };
}

export function decodeDependsOn(loading: Loading, list: Expression | undefined): Traversal[] {
  return staticList(loading, list).flatMap((item) => {
    const traversal = requireTraversal(loading, unquoted(loading, item, "references"));
    if (traversal?.root === "action" && loading.release.does("actionBlocks"))
      loading.error("Invalid depends_on Action Reference", "Nothing can wait for an action.", item.range);
    return traversal ?? [];
  });
}
