import { compareText } from "../../../base/index.ts";
import { mergeBodies, type Resource } from "../../../config/index.ts";
import { traversalsInBody } from "../../../evaluate/index.ts";
import type { Attribute, Block } from "../../../schema/index.ts";
import { BOOL, listType, mapType, NUMBER, STRING, type Type } from "../../../values/index.ts";
import type { EvalContext } from "../walk/eval-context.ts";

function schemaOf(required: string | undefined, types: Record<string, Type>): Block {
  const attributes = Object.entries(types)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, type]): [string, Attribute] => [name, { type, required: name === required }]);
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

const CONNECTION_TEXTS = `host type user password timeout script_path target_platform private_key certificate host_key
  agent_identity proxy_scheme proxy_host proxy_user_name proxy_user_password bastion_host bastion_host_key bastion_user
  bastion_password bastion_private_key bastion_certificate cacert`;

/** What ssh and winrm take between them. */
const CONNECTION = schemaOf("host", {
  ...Object.fromEntries(CONNECTION_TEXTS.split(/\s+/).map((name) => [name, STRING])),
  port: NUMBER,
  proxy_port: NUMBER,
  bastion_port: NUMBER,
  agent: BOOL,
  https: BOOL,
  insecure: BOOL,
  use_ntlm: BOOL,
});

/** Provisioners are checked as `terraform validate` checks their arguments and references. They are never run. */
export function validateProvisioners({ provisioners, connection: shared }: Resource, evalContext: EvalContext): void {
  for (const { type, body, connection: own } of provisioners) {
    const schema = SCHEMAS.get(type);
    if (schema) evalContext.evaluateBody(body, schema);
    else if (evalContext.host.release.does("dropsVendorProvisioners"))
      evalContext.walk.refuse(
        "Missing required provisioner plugin",
        `"${type}" is not one of ${[...SCHEMAS.keys()].join(", ")}.`,
      );
    else evalContext.refersWell(() => traversalsInBody(body));
    const connection = own && shared ? mergeBodies(shared, own) : (own ?? shared);
    if (connection) evalContext.evaluateBody(connection, CONNECTION);
  }
}
