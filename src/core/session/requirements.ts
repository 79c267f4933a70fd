import type { Files } from "../base/index.ts";
import type { ConfigurationRequirements } from "../config/index.ts";
import type { TypeName } from "../schema/index.ts";
import { typesInState } from "../state/index.ts";
import type { Requirements } from "./engine.ts";

/** The state may hold types, and so need providers, that the configuration no longer has. */
export function withStoredTypes({ types, constraints, locked }: ConfigurationRequirements, files: Files): Requirements {
  const declared = types.filter((name): name is TypeName => name.mode !== "ephemeral");
  const stored = typesInState(files).filter(({ provider }) => provider !== "terraform");
  const unconstrained = stored.map(({ provider }): [string, string[]] => [provider, []]);
  return { types: [...declared, ...stored], constraints: new Map([...unconstrained, ...constraints]), locked };
}
