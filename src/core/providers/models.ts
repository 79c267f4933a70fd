import { manifestOf } from "../releases/index.ts";
import { AWS } from "./aws/model.ts";
import type { Model } from "./model.ts";

/** The loaded parts of providers' models, by the names that their manifests give them. */
export type ProviderParts = ReadonlyMap<string, Model>;

export function providerPartsNeeded(types: readonly { readonly provider: string; readonly type: string }[]): string[] {
  const needed = types.flatMap(({ provider, type }) =>
    Object.entries(manifestOf(provider)?.parts ?? {}).flatMap(([part, pattern]) => (pattern.test(type) ? [part] : [])),
  );
  return [...new Set(needed)].sort();
}

export async function loadProviderParts(names: readonly string[]): Promise<ProviderParts> {
  const loading = names.map(async (name) => {
    const [folder, file] = name.split("/");
    const { MODEL } = (await import(`./${folder}/${file}.part.ts`)) as { readonly MODEL: Model };
    return [name, MODEL] as const;
  });
  return new Map(await Promise.all(loading));
}

export function modelOf(provider: string, parts: ProviderParts = new Map()): Model {
  let model: Model = provider === "aws" ? AWS : { entries: [] };
  for (const name of Object.keys(manifestOf(provider)?.parts ?? {})) {
    const part = parts.get(name);
    if (!part) continue;
    const functions = { ...model.functions, ...part.functions };
    model = { ...model, ...part, functions, entries: [...model.entries, ...part.entries] };
  }
  return model;
}
