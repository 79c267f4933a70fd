import type { FunctionDoc } from "./docs.ts";

export { Refusal, type Builtin, type Caller, type Parameter, type Template } from "./builtin.ts";
export * from "./call.ts";
export * from "./catalogue.ts";
export * from "./host.ts";
export { ALL_LIBRARIES, librariesNeeded, loadLibraries, type Libraries, type LibraryName } from "./libraries.ts";
export type { FunctionDoc };

/** The signature and a one-line summary of every function, by name. `functionNames` says which a release has. */
export async function loadFunctionDocs(): Promise<ReadonlyMap<string, FunctionDoc>> {
  return (await import("./docs.ts")).describeFunctions();
}
