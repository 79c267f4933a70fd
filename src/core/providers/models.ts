import { AWS } from "./aws/model.ts";
import { AZURERM } from "./azurerm/model.ts";
import { GOOGLE } from "./google/model.ts";
import type { Model } from "./model.ts";
import { UTILITIES } from "./utilities.ts";

const MODELS = new Map<string, Model>([
  ["aws", AWS],
  ["azurerm", AZURERM],
  ["google", GOOGLE],
  ["google-beta", GOOGLE],
  ...["random", "null", "local", "tls", "time"].map((name) => [name, UTILITIES] as const),
]);

const PLAIN: Model = { entries: [] };

export function modelOf(provider: string): Model {
  return MODELS.get(provider) ?? PLAIN;
}
