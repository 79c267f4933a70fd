import { joinLines } from "../../render/index.ts";
import { sessionFor } from "../../session/simulate.testing.ts";

export const typescript = (body) => ({
  "index.ts": `import * as pulumi from "@pulumi/pulumi";\nimport * as aws from "@pulumi/aws";\n${body}`,
});
export const python = (body) => ({ "__main__.py": `import pulumi, json\nimport pulumi_aws as aws\n${body}` });

export function stackFor(files, release = "4.17.0", rest = {}) {
  return sessionFor(files, { providers: { "pulumi-aws": release }, ...rest });
}

/** A session for one program on the stack that another left. */
export async function edited(before, after, release) {
  const { state } = (await stackFor(before, release)).apply();
  return stackFor({ ...after, "terraform.tfstate": state }, release);
}

export const preview = (session) => joinLines(session.plan().lines);
export const details = (session, which) => joinLines(session.details(which));
