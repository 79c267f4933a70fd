import type { Resource } from "../../../config/index.ts";
import { traversalsInBody } from "../../../evaluate/index.ts";
import type { Attribute, Block } from "../../../schema/index.ts";
import { BOOL, listType, mapType, STRING, type Type } from "../../../values/index.ts";
import type { EvalContext } from "../walk/eval-context.ts";

function schemaOf(required: string | undefined, types: Record<string, Type>): Block {
  const attributes = Object.entries(types).map(([name, type]): [string, Attribute] => [
    name,
    { type, required: name === required },
  ]);
  return { attributes: new Map(attributes), blocks: new Map() };
}

const STRINGS = listType(STRING);

/** The provisioners that are built in. */
const SCHEMAS = new Map([
  [
    "local-exec",
    schemaOf("command", {
      command: STRING,
      environment: mapType(STRING),
      interpreter: STRINGS,
      quiet: BOOL,
      working_dir: STRING,
    }),
  ],
  ["remote-exec", schemaOf(undefined, { inline: STRINGS, script: STRING, scripts: STRINGS })],
  ["file", schemaOf("destination", { content: STRING, destination: STRING, source: STRING })],
]);

/** Provisioners are checked as `terraform validate` checks their arguments and references. They are never run. */
export function validateProvisioners({ provisioners, connection }: Resource, evalContext: EvalContext): void {
  for (const provisioner of provisioners) {
    const schema = SCHEMAS.get(provisioner.type);
    if (schema) evalContext.evaluateBody(provisioner.body, schema);
    for (const body of [schema ? undefined : provisioner.body, provisioner.connection, connection]) {
      if (body) evalContext.refersWell(() => traversalsInBody(body));
    }
  }
}
