import { AWS } from "./aws/model.ts";
import type { Model } from "./model.ts";

const MODELS = new Map<string, Model>([["aws", AWS]]);

const PLAIN: Model = { entries: [] };

export function modelOf(provider: string): Model {
  return MODELS.get(provider) ?? PLAIN;
}
