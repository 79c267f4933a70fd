import { pathTo, type Path } from "../../../base/index.ts";
import type { Attribute, Block, NestedBlock } from "../../../schema/index.ts";
import { keyedPartsOf, nullValue, partAt, partsOf, sameValue, type Value } from "../../../values/index.ts";
import { goSyntax, type Inconsistency } from "./inconsistency.ts";

interface Sides {
  readonly prior: Value;
  readonly config: Value;
  readonly planned: Value;
  readonly path: Path;
}

/** A provider may plan what is written, keep the prior value in its place, or fill in what is computed. Nothing else. */
export function invalidPlanProblems(schema: Block, prior: Value, config: Value, planned: Value): Inconsistency[] {
  return checkObject(schema, { prior, config, planned, path: [] });
}

function problem({ path, config, planned }: Sides, message: string): Inconsistency[] {
  return [{ path, message, expected: config, actual: planned }];
}

function within({ prior, config, planned, path }: Sides, step: string | number): Sides {
  const part = (whole: Value): Value => partAt(whole, step) ?? nullValue();
  return { prior: part(prior), config: part(config), planned: part(planned), path: pathTo(path, step) };
}

function checkObject(schema: Block, sides: Sides): Inconsistency[] {
  const [wanted, planned] = [sides.config.kind !== "null", sides.planned.kind !== "null"];
  if (wanted !== planned)
    return problem(
      sides,
      planned ? "planned for existence but config wants absence" : "planned for absence but config wants existence",
    );
  if (!planned || sides.config.kind === "unknown") return [];
  const found: Inconsistency[] = [];
  for (const [name, attribute] of schema.attributes) {
    const [written, answer] = [partAt(sides.config, name), partAt(sides.planned, name)];
    const isLeftToProvider = written?.kind === "null" && (attribute.computed || answer?.kind === "null");
    if (answer !== written && !isLeftToProvider) found.push(...checkAttribute(attribute, within(sides, name)));
  }
  for (const [name, nested] of schema.blocks) found.push(...checkBlocks(nested, within(sides, name)));
  return found;
}

function checkAttribute(
  { computed, optional, sensitive, writeOnly, nested }: Attribute,
  sides: Sides,
): Inconsistency[] {
  const { prior, config, planned } = sides;
  const unset = config.kind === "null";
  if (sameValue(planned, config) || writeOnly || (computed && (unset || !optional))) return [];
  if (!unset && prior.kind !== "null" && sameValue(planned, prior)) return [];
  if (nested && !unset) return checkBlocks(nested, sides);
  const shown = (value: Value): string => (sensitive ? "" : ` ${goSyntax(value)}`);
  const resourceInstance = `${sensitive ? "sensitive " : ""}planned value${shown(planned)}`;
  if (unset) return problem(sides, `${resourceInstance} for a non-computed attribute`);
  return problem(
    sides,
    `${resourceInstance} does not match config value${shown(config)}${prior.kind === "null" ? "" : ` nor prior value${shown(prior)}`}`,
  );
}

function checkBlocks({ nesting, block }: Pick<NestedBlock, "nesting" | "block">, sides: Sides): Inconsistency[] {
  const { config, planned } = sides;
  if (sameValue(planned, config)) return [];
  if (config.kind === "unknown") return problem(sides, `planned value ${goSyntax(planned)} for unknown dynamic block`);
  if (planned.kind === "unknown") {
    return problem(
      sides,
      "attribute representing nested block must not be unknown itself; set nested attribute values to unknown instead",
    );
  }
  if (nesting === "single" || nesting === "group") return checkObject(block, sides);
  if (planned.kind === "null")
    return problem(
      sides,
      `attribute representing a ${nesting} of nested blocks must be empty to indicate no blocks, not null`,
    );
  // The members of a set cannot be paired up, so Terraform leaves them unchecked.
  if (nesting === "set") return [];
  const [inPlan, inConfig] = [[...partsOf(planned)].length, [...partsOf(config)].length];
  if (inPlan !== inConfig)
    return problem(sides, `block count in plan (${inPlan}) disagrees with count in config (${inConfig})`);
  return [...keyedPartsOf(planned)].flatMap(([step]) =>
    partAt(config, step)
      ? checkObject(block, within(sides, step))
      : problem(sides, `block key "${step}" from plan is not present in config`),
  );
}
