import type { Files } from "../base/index.ts";
import type { ConfigurationRequirements } from "../config/index.ts";
import { typesInState } from "../state/index.ts";
import type { Requirements } from "./engine.ts";

/** The state may hold types, and so need providers, that the configuration no longer has. */
export function withStoredTypes({ types, constraints, locked }: ConfigurationRequirements, files: Files): Requirements {
  const stored = typesInState(files).filter(({ provider }) => provider !== "terraform");
  const unconstrained = stored.map(({ provider }): [string, string[]] => [provider, []]);
  return { types: [...types, ...stored], constraints: new Map([...unconstrained, ...constraints]), locked };
}
