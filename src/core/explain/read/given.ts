import { startWork } from "../../base/index.ts";
import { constantScope, evaluateExpression } from "../../evaluate/index.ts";
import { convert, withMarks, type Value } from "../../values/index.ts";
import { chainTo } from "./causes.ts";
import type { Trace } from "./trace.ts";

/**
 * Validation fails before it looks at any variable's value, so no event holds one. To draw the user's own elements
 * all the same, this gives what a root variable is set to, where `value` is just that variable. Nothing is decided by it.
 */
export function shownAs(trace: Trace, value: Value): Value {
  const [root, ...links] = value.kind === "unknown" ? chainTo(value) : [];
  const { configuration, release, files, variables } = trace.history;
  if (root?.reason !== "validation" || !root.address?.startsWith("var.") || !configuration) return value;
  const name = root.address.slice("var.".length);
  const variable = configuration.root.module.variables.get(name);
  const written = configuration.variableValues.get(name)?.value ?? variable?.default;
  const isWhole = links.every(
    ({ reason, range }) => reason === "reference" && /^\w+\.[\w-]+$/.test(trace.source.text(range)),
  );
  if (!variable || !written || !isWhole || variables?.has(name)) return value;
  const work = startWork();
  const given = evaluateExpression(
    written,
    constantScope({ release, files, libraries: new Map() }, root.address),
    work,
  );
  const converted = convert(given.value, value.type, work);
  return converted.ok ? withMarks(converted.value, value.marks) : value;
}
