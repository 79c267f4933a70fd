import * as v from "valibot";
import { error, type Diagnostic } from "../../base/index.ts";
import { objectValue, parseJson, valueFromJson, valueToJson, type Value } from "../../values/index.ts";
import { STACK_TYPE, stackName, urnOf, type Project } from "./project.ts";

/** One resource of a stack. Its inputs and outputs are objects in Pulumi's spelling. */
export interface Stored {
  readonly token: string;
  readonly name: string;
  readonly id: string;
  readonly inputs: Value;
  readonly outputs: Value;
}

export interface Checkpoint {
  /** Counts the updates, so that each makes up other ids. */
  readonly serial: number;
  /** By `storedKey`. */
  readonly resources: ReadonlyMap<string, Stored>;
  /** Absent until the stack is created. */
  readonly outputs?: Value;
}

export const EMPTY_STACK: Checkpoint = { serial: 0, resources: new Map() };

export function storedKey({ token, name }: Pick<Stored, "token" | "name">): string {
  return `${token}::${name}`;
}

/** What `pulumi stack export` prints. */
const EXPORTED = v.object({
  serial: v.optional(v.number(), 1),
  deployment: v.object({
    resources: v.optional(
      v.array(
        v.object({
          urn: v.string(),
          type: v.string(),
          id: v.optional(v.string(), ""),
          inputs: v.optional(v.unknown(), {}),
          outputs: v.optional(v.unknown(), {}),
        }),
      ),
      [],
    ),
  }),
});

function parsed(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export function readCheckpoint(text: string = ""): Checkpoint | Diagnostic {
  if (text.trim() === "") return EMPTY_STACK;
  const result = v.safeParse(EXPORTED, parsed(text));
  if (!result.success)
    return error(
      "Failed to load state",
      'The state of a Pulumi program must be the JSON that "pulumi stack export" prints.',
    );
  const all = result.output.deployment.resources.map(({ urn, type, id, inputs, outputs }): Stored => {
    const name = urn.split("::").slice(3).join("::");
    return { token: type, name, id, inputs: valueFromJson(inputs), outputs: valueFromJson(outputs) };
  });
  return {
    serial: result.output.serial,
    resources: new Map(
      all.filter(({ token }) => token.startsWith("aws:")).map((stored) => [storedKey(stored), stored]),
    ),
    outputs: all.find(({ token }) => token === STACK_TYPE)?.outputs,
  };
}

export function writeCheckpoint(
  { serial, resources, outputs = objectValue([]) }: Checkpoint,
  project: Project,
): string {
  const json = (value: Value): unknown => JSON.parse(valueToJson(value));
  const parent = urnOf(project, STACK_TYPE, stackName(project));
  const own = [...resources.values()].map((stored) => ({
    urn: urnOf(project, stored.token, stored.name),
    custom: true,
    id: stored.id,
    type: stored.token,
    inputs: json(stored.inputs),
    outputs: json(stored.outputs),
    parent,
  }));
  const stack = { urn: parent, custom: false, type: STACK_TYPE, outputs: json(outputs) };
  return `${JSON.stringify({ version: 3, serial, deployment: { resources: [stack, ...own] } }, undefined, 2)}\n`;
}
