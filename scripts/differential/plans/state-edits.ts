import { parseJson, printJson } from "../../../src/core/values/index.ts";
import type { Random } from "../random.ts";

interface Instance {
  status?: string;
  deposed?: string;
  attributes: Record<string, unknown>;
}

interface StateFile {
  outputs: Record<string, unknown>;
  resources: { name: string; instances: Instance[] }[];
}

function changed(text: string, change: (state: StateFile) => void): string {
  const state = parseJson(text) as StateFile;
  change(state);
  return `${printJson(state, 2)}\n`;
}

/** What happens to states between applies: objects are tainted, left deposed, deleted by hand, or drift. */
export function withAccidents(text: string, random: Random): string {
  return changed(text, ({ resources }) => {
    for (const { instances } of resources) {
      const instance = instances[0];
      if (!instance || !random.chance(0.25)) continue;
      const accident = random.pick(["tainted", "deposed", "lost", "drift", "drift", "drift"]);
      if (accident === "tainted") instance.status = "tainted";
      else if (accident === "deposed") instances.push({ ...instance, deposed: "0badc0de" });
      else if (accident === "lost") instances.shift();
      else drift(instance.attributes, random);
    }
  });
}

function drift(attributes: Record<string, unknown>, random: Random): void {
  const collections = Object.entries(attributes).filter(([, value]) => Array.isArray(value));
  if ("tags" in attributes && random.chance(0.5)) {
    for (const name of ["tags", "tags_all"])
      if (name in attributes) attributes[name] = { ...(attributes[name] as object), Added: "by hand" };
  } else if (collections.length > 0) {
    const [name, items] = random.pick(collections) as [string, unknown[]];
    attributes[name] = items.length === 0 ? null : random.chance(0.5) ? items.toReversed() : items.slice(1);
  }
}

/** The part of a state that belongs to some of the pairs. */
export function stateOf(text: string, belongs: (name: string) => boolean): string {
  return changed(text, (state) => {
    state.resources = state.resources.filter(({ name, instances }) => belongs(name) && instances.length > 0);
    state.outputs = Object.fromEntries(Object.entries(state.outputs).filter(([name]) => belongs(name)));
  });
}
