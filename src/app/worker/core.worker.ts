import { expose } from "comlink";
import * as browsing from "./browsing/index.ts";
import * as editing from "./editing/index.ts";
import * as explaining from "./explaining.ts";
import * as planning from "./planning.ts";
import * as triaging from "./triaging.ts";

/** Resolves once the lock is held. It is let go only when this worker dies, which tells the page. */
function holdLock(name: string): Promise<void> {
  return new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
  });
}

/** A module for each topic. One that the first plan does not need imports its heavy parts when it is called. */
const api = { holdLock, ...planning, ...explaining, ...editing, ...browsing, ...triaging };

export type Api = typeof api;

expose(api);
