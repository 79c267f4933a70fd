import type { Attribute, Mode, ResourceSchema, SchemaMode } from "../schema/index.ts";
import {
  DYNAMIC,
  isWhollyKnown,
  sameType,
  sameValue,
  STRING,
  stringValue,
  unknownValue,
  type Value,
} from "../values/index.ts";
import { get, withAttributes } from "./access.ts";
import { chance, uuid } from "./apply/invent.ts";
import type { Provider } from "./provider.ts";

function schemaOf(mode: Mode, type: string, attributes: Record<string, Attribute>): ResourceSchema {
  const block = { attributes: new Map(Object.entries(attributes)), blocks: new Map() };
  return {
    provider: "terraform",
    release: "",
    mode,
    type,
    block,
    version: 0,
    sdk: "framework",
    coverage: { kind: "probed" },
  };
}

const SCHEMAS = [
  schemaOf("managed", "terraform_data", {
    id: { type: STRING, computed: true },
    input: { type: DYNAMIC, optional: true },
    output: { type: DYNAMIC, computed: true },
    triggers_replace: { type: DYNAMIC, optional: true, forcesReplacement: true },
  }),
  schemaOf("data", "terraform_remote_state", {
    backend: { type: STRING, required: true },
    config: { type: DYNAMIC, optional: true },
    defaults: { type: DYNAMIC, optional: true },
    outputs: { type: DYNAMIC, computed: true },
    workspace: { type: STRING, optional: true },
  }),
];

/** The types of the provider that is part of Terraform. */
export function builtInSchema(mode: SchemaMode, type: string): ResourceSchema | undefined {
  return SCHEMAS.find((schema) => schema.mode === mode && schema.type === type);
}

/** Here a list and a tuple of the same elements differ. */
function isUnchanged(before: Value, after: Value): boolean {
  return isWhollyKnown(after) && sameType(before.type, after.type) && sameValue(before, after);
}

/** `terraform_data` hands its input on as its output, but only once it is applied. Remote state needs its backend. */
export function builtInProvider(refinesUnknowns: boolean): Omit<Provider, "flat"> {
  return {
    validate: (mode, { config }) =>
      (mode === "managed" ? ["id", "output"] : [])
        .filter((name) => get(config, name).kind !== "null")
        .map((name) => ({ severity: "error", title: `"${name}" attribute is read-only`, detail: "", placeless: true })),
    plan({ prior, proposed, address }) {
      const input = get(proposed, "input");
      const output = unknownValue(input.type, { reason: "computed", address, path: ["output"] });
      const creating = prior.kind === "null";
      const replacing = !creating && !isUnchanged(get(prior, "triggers_replace"), get(proposed, "triggers_replace"));
      const changes = new Map<string, Value>();
      if (creating || replacing) {
        changes.set(
          "id",
          unknownValue(
            STRING,
            { reason: "computed", address, path: ["id"] },
            refinesUnknowns ? { notNull: true } : undefined,
          ),
        );
        changes.set("output", input.kind === "null" ? input : output);
      } else if (!isUnchanged(get(prior, "input"), input)) {
        changes.set("output", output);
      }
      return {
        planned: withAttributes(proposed, changes),
        requiresReplace: replacing ? [["triggers_replace"]] : [],
        problems: [],
        legacy: false,
      };
    },
    apply({ planned, address, serial }) {
      const changes = new Map<string, Value>();
      if (get(planned, "output").kind === "unknown") changes.set("output", get(planned, "input"));
      if (get(planned, "id").kind === "unknown") {
        changes.set("id", stringValue(uuid({ chance: (_, length) => chance(`${address} ${serial}`, length) }, "id")));
      }
      return { state: withAttributes(planned, changes), problems: [] };
    },
    read: () => undefined,
  };
}
