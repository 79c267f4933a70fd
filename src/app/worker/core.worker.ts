import { expose, type ProxyMarked } from "comlink";
import * as planning from "./planning.ts";

/**
 * A module that loads when one of its functions is first called. Every function that it exports is a question, which
 * the page asks as `api.topic.name(…)`.
 */
function topic<Module extends object>(load: () => Promise<Module>): Module & ProxyMarked {
  const ask =
    (name: PropertyKey) =>
    async (...parameters: unknown[]): Promise<unknown> =>
      Reflect.apply(Reflect.get(await load(), name) as () => unknown, undefined, parameters);
  return new Proxy({} as Module & ProxyMarked, { get: (_, name) => ask(name) });
}

/** Resolves once the lock is held. It is let go only when this worker dies, which tells the page. */
function holdLock(name: string): Promise<void> {
  return new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
  });
}

const api = {
  holdLock,
  ...planning,
  browsing: topic(() => import("./browsing.ts")),
  disclosing: topic(() => import("./disclosing.ts")),
  framing: topic(() => import("./framing.ts")),
  gathering: topic(() => import("./gathering.ts")),
  editing: topic(() => import("./editing/index.ts")),
  embedding: topic(() => import("./embedding.ts")),
  explaining: topic(() => import("./explaining.ts")),
  objects: topic(() => import("./objects.ts")),
  outputs: topic(() => import("./outputs.ts")),
  stepping: topic(() => import("./stepping.ts")),
  triaging: topic(() => import("./triaging.ts")),
};

export type Api = typeof api;

expose(api);
