import { expose } from "comlink";
import * as planning from "./planning.ts";

/** Stand-ins for a module's functions, which load it when one of them is first called. The page awaits them anyway. */
function lazily<Module extends Record<Name, (...parameters: never[]) => unknown>, Name extends string>(
  load: () => Promise<Module>,
  names: readonly Name[],
): Pick<Module, Name> {
  let module: Module | undefined;
  const entries = names.map((name) => [
    name,
    async (...parameters: never[]) => (module ??= await load())[name](...parameters),
  ]);
  return Object.fromEntries(entries) as Pick<Module, Name>;
}

/** Resolves once the lock is held. It is let go only when this worker dies, which tells the page. */
function holdLock(name: string): Promise<void> {
  return new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
  });
}

/** A module for each topic. The first plan waits for none but its own. */
const api = {
  holdLock,
  ...planning,
  ...lazily(() => import("./outputs.ts"), ["planJson", "details", "apply", "appliedState", "nextPlan", "evaluate"]),
  ...lazily(() => import("./explaining.ts"), ["explain", "tell", "why", "hover"]),
  ...lazily(() => import("./editing/complete.ts"), ["complete"]),
  ...lazily(() => import("./editing/describe.ts"), ["describeAt"]),
  ...lazily(() => import("./browsing.ts"), ["catalogue", "typeTable", "changedShapes", "readOwnSchemas"]),
  ...lazily(
    () => import("./triaging.ts"),
    [
      "isReport",
      "readReport",
      "verdict",
      "checkedFixes",
      "sweeps",
      "withReleases",
      "compare",
      "minimise",
      "reply",
      "downloadZip",
    ],
  ),
};

export type Api = typeof api;

expose(api);
