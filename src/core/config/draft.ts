import type { Range } from "../base/index.ts";
import type { Configuration, Module, ModuleTree } from "./module.ts";

type Fields = Record<string, unknown>;

/** A module as it was loaded, and this draft's copy of it. */
interface Copied {
  readonly loaded: unknown;
  readonly own: unknown;
}

/**
 * A private copy of a configuration that follows it through edits. Whatever an edit leaves alone stays the very same
 * object, and its ranges are moved in place. So a value or an event that was made from it before the edit is right after
 * it too, down to its origin. The price is that earlier revisions move along with it.
 */
export class Draft {
  private modules = new Map<string, Copied>();
  private variableValues: unknown;

  /** A configuration that equals `loaded`. */
  revise(loaded: Configuration): Configuration {
    const earlier = this.modules;
    const modules = (this.modules = new Map());
    const ownModule = (module: Module): Module => {
      const before = modules.get(module.folder) ?? earlier.get(module.folder);
      const own = before?.loaded === module ? before.own : revised(before?.own, module);
      modules.set(module.folder, { loaded: module, own });
      return own as Module;
    };
    const ownTree = ({ path, module, children }: ModuleTree): ModuleTree => ({
      path,
      module: ownModule(module),
      children: new Map(Array.from(children, ([name, child]) => [name, ownTree(child)])),
    });
    this.variableValues = revised(this.variableValues, loaded.variableValues);
    return {
      ...loaded,
      root: ownTree(loaded.root),
      variableValues: this.variableValues as Configuration["variableValues"],
    };
  }
}

/** Equal to `loaded`, and made of as much of `own` as can be. What holds no range is shared, since nothing in it moves. */
function revised(own: unknown, loaded: unknown): unknown {
  if (typeof loaded !== "object" || loaded === null || own === loaded) return loaded;
  if (Array.isArray(loaded)) return revisedItems(Array.isArray(own) ? own : undefined, loaded);
  const fields = own?.constructor === Object ? (own as Fields) : undefined;
  if (isRange(loaded)) return moved(fields, loaded);
  if (loaded instanceof Map) return revisedEntries(own instanceof Map ? own : undefined, loaded);
  return loaded instanceof Set ? loaded : revisedFields(fields, loaded as Fields);
}

function isRange(part: object): part is Range {
  return (part as Partial<Range>).end !== undefined;
}

/** Blocks are cut out of JSON only once there is a schema, with ranges of their own that no draft could move. */
function moved(own: Fields | undefined, { file, start, end }: Range): unknown {
  if (own?.file !== file) return { file, start, end };
  if (own.start === start && own.end === end) return own;
  if (file.endsWith(".json")) return { file, start, end };
  own.start = start;
  own.end = end;
  return own;
}

function revisedItems(own: readonly unknown[] | undefined, loaded: readonly unknown[]): unknown {
  let items: unknown[] | undefined = own?.length === loaded.length ? undefined : [];
  for (let index = 0; index < loaded.length; index++) {
    const item = revised(own?.[index], loaded[index]);
    if (item !== own?.[index]) items ??= own!.slice(0, index);
    items?.push(item);
  }
  return items ?? own;
}

function revisedEntries(
  own: ReadonlyMap<unknown, unknown> | undefined,
  loaded: ReadonlyMap<unknown, unknown>,
): unknown {
  const entries = new Map<unknown, unknown>();
  const ownKeys = own?.keys();
  let same = own?.size === loaded.size;
  for (const [key, entry] of loaded) {
    const before = own?.get(key);
    const part = revised(before, entry);
    same &&= part === before && ownKeys!.next().value === key;
    entries.set(key, part);
  }
  return same ? own : entries;
}

function revisedFields(own: Fields | undefined, loaded: Fields): unknown {
  let changes: Fields | undefined;
  let isOwn = own !== undefined;
  let isLoaded = true;
  let count = 0;
  for (const name in loaded) {
    const before = own?.[name];
    const given = loaded[name];
    const part = before === given ? given : revised(before, given);
    if (part !== before) {
      isOwn = false;
      (changes ??= {})[name] = part;
    }
    isLoaded &&= part === given;
    count++;
  }
  if (isOwn && Object.keys(own!).length === count) return own;
  if (isLoaded) return loaded;
  const fields = { ...loaded };
  for (const name in loaded) fields[name] = changes && name in changes ? changes[name] : own?.[name];
  return fields;
}
