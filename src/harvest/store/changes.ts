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
    return [...names].toSorted().flatMap((name) => {
      const fields = bodies.map((body) => body?.find((field) => field.name === name));
      const [list, set] = ["list", "set"].map((kind) =>
        spansOf(fields.map((field) => field !== undefined && kindOf(field) === kind)),
      );
      const own: ChangesFile =
        list!.length > 0 && set!.length > 0 ? [[key, [...path, name].join("."), list!, set!]] : [];
      return [
        ...own,
        ...within(
          fields.map((field) => field?.body),
          [...path, name],
        ),
      ];
    });
  }
  return within(
    history.map((type) => type?.body),
    [],
  );
}
