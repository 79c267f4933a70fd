export { evaluateExpression, withTypeDefaults } from "./evaluate.ts";
export type * from "./events.ts";
export * from "./scope.ts";
