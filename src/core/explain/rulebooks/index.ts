import type { Rulebook } from "../rulebook.ts";

export type RulebookPart = "errors" | "changes" | "values" | "unknowns" | "expressions";

const PARTS: Readonly<Record<RulebookPart, () => Promise<{ readonly rulebook: Rulebook }>>> = {
  errors: () => import("./errors.ts"),
  changes: () => import("./changes.ts"),
  values: () => import("./values.ts"),
  unknowns: () => import("./unknowns.ts"),
  expressions: () => import("./expressions.ts"),
};

/** Loads those parts and no others. A kind that is in no part is found only by the whole `RULEBOOK`. */
export async function loadRulebook(parts: readonly RulebookPart[]): Promise<Rulebook> {
  const loaded = await Promise.all(parts.map(async (part) => (await PARTS[part]()).rulebook));
  return loaded.reduce((all, part) => ({ ...all, ...part, rules: [...new Set([...all.rules, ...part.rules])] }));
}
