import { formatValue, type Scenario } from "../../core/internal.ts";
import { sessionFor } from "./current.ts";

export interface PlannedObject {
  readonly address: string;
  /** Its values in the state as HCL expressions, by attribute. Absent if the state does not have it. */
  readonly attributes?: readonly (readonly [name: string, value: string])[];
}

/** Every resource instance of a plan with no options, for the options to choose from. */
export async function plannedObjects(scenario: Scenario): Promise<PlannedObject[]> {
  const plain = { ...scenario, targets: undefined, replace: undefined, destroy: undefined, drift: undefined };
  const resources = (await sessionFor(plain)).history()?.plan.resources ?? [];
  return resources
    .filter(({ instance, deposed }) => instance.mode === "managed" && deposed === undefined)
    .map(({ address, movedFrom, before }) => ({
      address: movedFrom ?? address,
      attributes:
        before.kind === "object"
          ? Array.from(before.entries, ([name, value]) => [name, editable(formatValue(value))] as const)
          : undefined,
    }));
}

/** Without the conversion that the console prints around it, since the attribute's type makes that again. */
function editable(printed: string): string {
  if (/\((?:sensitive|ephemeral) value\)/.test(printed)) return "null";
  if (printed.startsWith("tomap(null)")) return "{}";
  return printed.replace(/^to\w+\((.*)\)(?: \/\*.*\*\/)?$/s, "$1");
}
