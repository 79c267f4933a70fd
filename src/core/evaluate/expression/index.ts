export { evaluateExpression, withTypeDefaults } from "./evaluate.ts";
export type * from "./events.ts";
export { givenAs, misfitOf } from "./misfit.ts";
export * from "./scope.ts";
