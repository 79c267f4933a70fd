export { errorList, Fields } from "./fields.ts";
export * from "./load.ts";
export * from "./reference.ts";
