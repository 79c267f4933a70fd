import type { Release } from "../../../src/core/releases/index.ts";
import type { Genes } from "./genes.ts";
import { valueAt } from "./values.ts";
import { block, type Writer } from "./writer.ts";

/** A resource that needs no cloud: `terraform_data`, or before that existed, `null_resource`. */
interface Plain {
  readonly type: string;
  readonly replacing: (value: string) => string;
  readonly updating: (value: string) => string;
  readonly ignored: readonly string[];
}

function plainOf(release: Release): Plain {
  if (!release.does("terraformData")) {
    return {
      type: "null_resource",
      replacing: (value) => `triggers = { v = ${value} }`,
      updating: () => "",
      ignored: ["[triggers]", "all"],
    };
  }
  const ignored = ["[input]", "[triggers_replace]", "all"];
  return {
    type: "terraform_data",
    replacing: (value) => `triggers_replace = ${value}`,
    updating: (value) => `input = ${value}`,
    ignored,
  };
}

/** Values of random types, in a resource and in an output. */
export const typedValues: Writer = (name, genes, release) => {
  const { type, replacing, updating } = plainOf(release);
  const options = { genes, unknown: `${type}.${name}_new.id`, sensitive: release.does("providerSensitivitySpreads") };
  const value = valueAt(options, "value");
  const argument = !release.does("terraformData")
    ? replacing(`jsonencode([${value}])`)
    : genes.chance("replaces", 0.3, 0)
      ? replacing(value)
      : updating(value);
  return [
    genes.edited && value.includes(options.unknown) && block(`resource "${type}" "${name}_new"`, []),
    block(`resource "${type}" "${name}"`, [argument]),
    block(`output "${name}"`, [`value = ${value}`, value.includes("sensitive(") && "sensitive = true"]),
  ]
    .filter(Boolean)
    .join("\n");
};

/** Resources that depend on each other, with changing instances, addresses and lifecycles. */
export const structures: Writer = (name, genes, release) => {
  const plain = plainOf(release);
  const { type } = plain;
  const blocks: string[] = [];
  const declared: { address: string; id: string }[] = [];
  for (const part of ["a", "b", "c"]) {
    const renamed = genes.edited && genes.chance(`${part} renamed`, 0.15);
    const own = `${name}_${part}${renamed ? "2" : ""}`;
    const address = `${type}.${own}`;
    if (!genes.chance(`${part} exists`, 0.85, 0.4)) {
      const forgets =
        genes.edited &&
        release.product === "Terraform" &&
        release.does("removedBlocks") &&
        genes.chance(`${part} forgotten`, 0.4);
      if (forgets) blocks.push(block("removed", [`from = ${address}`, block("lifecycle", ["destroy = false"])]));
      continue;
    }
    if (renamed && release.does("movedBlocks"))
      blocks.push(block("moved", [`from = ${type}.${name}_${part}`, `to = ${address}`]));
    const repetition = genes.pick(`${part} repetition`, ["", "", "count", "for_each"]);
    blocks.push(block(`resource "${type}" "${own}"`, resourceLines(part, repetition, declared, plain, genes, release)));
    const all = repetition === "for_each" ? `values(${address})` : address;
    declared.push({ address, id: repetition ? `join(",", ${all}[*].id)` : `${address}.id` });
  }
  return blocks.join("\n");
};

function resourceLines(
  part: string,
  repetition: string,
  earlier: readonly { address: string; id: string }[],
  plain: Plain,
  genes: Genes,
  release: Release,
): (string | false)[] {
  const keys = JSON.stringify(genes.some(`${part} keys`, ["x", "y", "z", "10", "9"], 1));
  const own = repetition === "count" ? `${keys}[count.index]` : repetition ? "each.key" : '"one"';
  const other = earlier.at(genes.pick(`${part} other`, [0, -1], 0));
  const value = (use: string): string => genes.pick(`${part} ${use}`, [own, '"v1"', '"v2"', other?.id ?? '"none"']);
  const lifecycle = [
    genes.chance(`${part} keeps`, 0.2) && "create_before_destroy = true",
    genes.chance(`${part} ignores`, 0.2) && `ignore_changes = ${genes.pick(`${part} ignored`, plain.ignored)}`,
    Boolean(other) &&
      release.does("replaceTriggeredBy") &&
      genes.chance(`${part} triggered`, 0.25) &&
      `replace_triggered_by = [${other?.address}]`,
  ];
  return [
    repetition === "count" ? `count = length(${keys})` : repetition && `for_each = toset(${keys})`,
    plain.replacing(value("replacing")),
    plain.updating(value("updating")),
    Boolean(other) && genes.chance(`${part} depends`, 0.2) && `depends_on = [${other?.address}]`,
    lifecycle.some(Boolean) && block("lifecycle", lifecycle),
  ];
}
