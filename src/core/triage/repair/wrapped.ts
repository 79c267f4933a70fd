import { parseReference } from "../../config/index.ts";
import type { Block, Body, Expression } from "../../syntax/index.ts";
import type { PrintedError } from "../../plans/text/index.ts";

/**
 * In brackets, a name that is not shown is taken for one element. These are the exceptions, such as `var.ids` and
 * `module.vpc.subnets`: the report's own error says that they are lists.
 */
export function shownToBeLists(blocks: readonly Block[], errors: readonly PrintedError[]): Set<string> {
  const names = errors.flatMap(({ operands: { argument: attribute }, detail }) => {
    const position = /element (\d+): \w+ required/.exec(detail)?.[1];
    if (!attribute || position === undefined) return [];
    const lists = blocks.flatMap(({ body }) => valuesNamed(body, attribute)).filter((value) => value.kind === "tuple");
    // Terraform names only the first element at fault, so a later one goes by whether its name is a plural.
    return lists.flatMap(({ items }) =>
      items
        .map(nameOf)
        .filter((name, index) => index === Number(position) || (index > Number(position) && name.endsWith("s"))),
    );
  });
  return new Set(names);
}

function valuesNamed(body: Body, name: string): Expression[] {
  return [
    ...body.attributes.filter((attribute) => attribute.name === name).map(({ value }) => value),
    ...body.blocks.flatMap((block) => valuesNamed(block.body, name)),
  ];
}

function nameOf(item: Expression): string {
  if (item.kind === "wrap") return nameOf(item.inner);
  const reference = item.kind === "traversal" ? parseReference(item) : undefined;
  if (!reference || reference.kind === "invalid") return "";
  return [reference.address, ...reference.rest.map((step) => (step.kind === "attribute" ? step.name : ""))].join(".");
}
