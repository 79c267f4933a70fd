import { current } from "./current.ts";
import { plannedOf, type Planned } from "../../views/planned.ts";

export { hold } from "./current.ts";

export function plan(): Planned {
  const { session, scenario } = current();
  return plannedOf(session, scenario);
}
