import type { Diagnostic } from "../base/index.ts";
import { Release, type BehaviourName } from "../releases/index.ts";
import { ParseMemo } from "../syntax/index.ts";
import { loadModule } from "./load-module.ts";
import { Loading } from "./loading.ts";
import type { Module } from "./module.ts";

interface Kept {
  readonly module: Module;
  readonly diagnostics: readonly Diagnostic[];
  readonly consulted: readonly BehaviourName[];
}

const memo = new ParseMemo<Kept>();

/** `loadModule`, but a module whose files have not changed since it was last loaded is not read again. */
export function keptModule(loading: Loading, folder: string, files: readonly string[]): Module {
  const { id } = loading.release;
  const texts = files.map((file) => loading.files.get(file)!);
  const content = JSON.stringify([files, texts.map(({ length }) => length)]) + texts.join("");
  const { module, diagnostics, consulted } = memo.get(`${id} ${folder}`, content, () => {
    const own = new Loading(loading.files, new Release(id));
    return { module: loadModule(own, folder, files), diagnostics: own.diagnostics, consulted: own.release.consulted() };
  });
  loading.add(diagnostics);
  // A release keeps count of what it was asked, to tell which others would give the same result.
  for (const name of consulted) loading.release.does(name);
  return module;
}
