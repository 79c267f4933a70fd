import { childrenOf } from "./walk.ts";

/** A tree in prefix form, short enough to read in a test. */
export function outline(node) {
  const steps = (node.steps ?? [])
    .map((step) => (step.kind === "index" ? `[${outline(step.key)}]` : `.${step.name}`))
    .join("");
  if (node.kind === "traversal") return node.root + steps;
  if (node.kind === "number") return node.text;
  if (node.kind === "string" || node.kind === "bool") return JSON.stringify(node.value);
  return `(${[node.operator ?? node.name ?? node.kind, ...childrenOf(node).map(outline)].join(" ")})${steps}`;
}
