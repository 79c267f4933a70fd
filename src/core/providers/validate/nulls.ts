import { formatPath } from "../../base/index.ts";
import { isSequence, summaryOf, visitDeep, type Value } from "../../values/index.ts";
import type { Problem } from "../provider.ts";

function holdsNull(value: Value): boolean {
  return isSequence(value) && value.items.some((item) => item.kind === "null");
}

/** The legacy SDK refuses a null in a list or set: for a data source when it validates, for a resource only when it plans. */
export function nullElements(object: Value): Problem[] {
  const problems: Problem[] = [];
  if (!summaryOf(object).hasNullItem) return problems;
  visitDeep(object, (part, path) => {
    if (!holdsNull(part)) return;
    const detail = `${formatPath(path)} holds a null. Leave that element out, for example with compact().`;
    problems.push({ severity: "error", title: "Null value found in list", detail, path });
  });
  return problems;
}
