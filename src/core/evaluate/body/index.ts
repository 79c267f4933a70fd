export { evaluateBody, setArgument, type Admit } from "./body.ts";
export { writtenType } from "./attribute-types.ts";
export { iteratorName, restsOn } from "./dynamic.ts";
export { emptyValue, objectOf, typeVaries } from "./empty.ts";
export type * from "./events.ts";
export { inferSchema, type KnownNames } from "./infer.ts";
export { placeOf } from "./place.ts";
export { traversalsBeforeExpansion, traversalsInBody } from "./references.ts";
