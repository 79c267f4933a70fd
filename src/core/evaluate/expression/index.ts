export { evaluateExpression, withTypeDefaults } from "./evaluate.ts";
export type * from "./events.ts";
export { givenAs, misfitOf } from "./misfit.ts";
export { reduce, type Reduction } from "./reduction.ts";
export * from "./scope.ts";
