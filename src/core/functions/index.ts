export { Refusal, type Builtin, type Caller, type Parameter, type Template } from "./builtin.ts";
export * from "./call.ts";
export * from "./catalogue.ts";
export * from "./host.ts";
export { ALL_LIBRARIES, librariesNeeded, loadLibraries, type Libraries, type LibraryName } from "./libraries.ts";
