// stack.ts, which previews a program, brings two parsers with it. Only the Pulumi engine imports it.
export { terraformType } from "./bridge/types.ts";
export { readProject } from "./project.ts";
export * from "./releases.ts";
