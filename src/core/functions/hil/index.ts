import type { Release } from "../../releases/index.ts";
import { COLLECTION_FUNCTIONS } from "./collections.ts";
import type { HilFunction } from "./define.ts";
import { NETWORK_FUNCTIONS } from "./network.ts";
import { SCALAR_FUNCTIONS } from "./scalars.ts";
import { SHARED_FUNCTIONS } from "./shared.ts";

export type { HilFunction, ParameterType } from "./define.ts";
export * from "./value.ts";

export const HIL_FUNCTIONS: ReadonlyMap<string, HilFunction> = new Map(
  Object.entries({ ...COLLECTION_FUNCTIONS, ...NETWORK_FUNCTIONS, ...SCALAR_FUNCTIONS, ...SHARED_FUNCTIONS }),
);

export function findHilFunction(name: string, release: Release): HilFunction | undefined {
  return release.does("missingInterpolationFunctions").includes(name) ? undefined : HIL_FUNCTIONS.get(name);
}
