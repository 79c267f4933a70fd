import type { Diagnostic } from "../base/index.ts";
import { Release, type BehaviourName } from "../releases/index.ts";
import { Loading } from "./loading.ts";

interface Entry<Result> {
  readonly release: string;
  readonly inputs: readonly unknown[];
  readonly result: Result;
  readonly diagnostics: readonly Diagnostic[];
  readonly consulted: readonly BehaviourName[];
}

/** What was last decoded from a part of a syntax tree, for as long as that part is in use. */
export class Kept<Result> {
  private readonly entries = new WeakMap<object, Entry<Result>>();

  /** `inputs` are whatever else the result rests on. Diagnostics can name lines, so they are kept only with whole files. */
  get(loading: Loading, part: object, inputs: readonly unknown[], decode: (loading: Loading) => Result): Result {
    const { files, release, parse } = loading;
    let entry = this.entries.get(part);
    if (entry?.release === release.id && sameObjects(entry.inputs, inputs)) {
      // A release keeps count of what it was asked, to tell which others would give the same result.
      for (const name of entry.consulted) release.does(name);
    } else {
      const own = new Loading(files, new Release(release.id, release), parse);
      const result = decode(own);
      entry = { release: release.id, inputs, result, diagnostics: own.diagnostics, consulted: own.release.consulted() };
      if (inputs.length > 0 || entry.diagnostics.length === 0) this.entries.set(part, entry);
    }
    loading.add(entry.diagnostics);
    return entry.result;
  }
}

function sameObjects(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((input, index) => input === b[index]);
}
