import type { ChangesFile } from "../../core/harvest.ts";
import { kindOf, type Field } from "../model.ts";
import { spansOf, type History } from "./pack.ts";

/** The blocks of a few types repeat into hundreds of thousands of paths. Nobody searches that deep. */
const DEEPEST = 5;

/** Each member of a type that is a list in some releases and a set in others. */
export function listSetChanges(key: string, history: History): ChangesFile {
  function within(bodies: readonly (readonly Field[] | undefined)[], path: readonly string[]): ChangesFile {
    if (path.length === DEEPEST || new Set(bodies.filter(Boolean)).size < 2) return [];
    const names = new Set(bodies.flatMap((body) => body?.map(({ name }) => name) ?? []));
    return [...names].toSorted().flatMap((name): ChangesFile => {
      const fields = bodies.map((body) => body?.find((field) => field.name === name));
      const spansAs = (kind: string) => spansOf(fields.map((field) => field !== undefined && kindOf(field) === kind));
      const [list, set, own] = [spansAs("list"), spansAs("set"), [...path, name]];
      const inner = fields.map((field) => field?.body);
      const deeper = within(inner, own);
      return list.length > 0 && set.length > 0 ? [[key, own.join("."), list, set], ...deeper] : deeper;
    });
  }
  return within(
    history.map((type) => type?.body),
    [],
  );
}
