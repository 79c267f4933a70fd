import { error, type Files } from "../base/index.ts";
import { PULUMI_AWS, PULUMI_AWS_RELEASES, readProject, wrappedRelease } from "../engines/pulumi/index.ts";
import { loadReader, type ProgramReader } from "../engines/pulumi/program/program.ts";
import { previewStack, typesInUse } from "../engines/pulumi/stack.ts";
import type { Applied } from "../plans/index.ts";
import type { Line } from "../render/index.ts";
import { namesFile } from "../schema/index.ts";
import { nullValue } from "../values/index.ts";
import type { Engine } from "./engine.ts";
import { STATE_FILE, type Scenario } from "./scenario.ts";

const NAMES = namesFile("aws");

function defaultRelease(files: Files): string {
  return readProject(files).pinned ?? PULUMI_AWS_RELEASES.at(-1)!;
}

export async function loadPulumiEngine(files: Scenario["files"]): Promise<Engine> {
  return pulumiEngine(await loadReader(Object.keys(files)));
}

/** A Pulumi program, through the bridge to the same model of the aws provider. */
const pulumiEngine = (readProgram: ProgramReader): Engine => ({
  /** Classes are matched to types by name, so the types are known only once the list of names is loaded. */
  requirements(files, _release, fetched) {
    const names = fetched.get(NAMES);
    const types = names ? typesInUse(readProgram(files), files, files.get(STATE_FILE), names) : [];
    return {
      types: types.map((type) => ({ provider: "aws", mode: "managed", type })),
      constraints: new Map([[PULUMI_AWS, []]]),
      locked: new Map([[PULUMI_AWS, defaultRelease(files)]]),
      files: [NAMES],
    };
  },

  choices: (name) => (name === PULUMI_AWS ? PULUMI_AWS_RELEASES : undefined),

  wrapped: (providers) => new Map([["aws", wrappedRelease(providers.get(PULUMI_AWS)!).aws]]),

  plan({ files, providers, schemas, fetched, providerParts, cloud, release: terraform }, state, work) {
    const release = wrappedRelease(providers.get(PULUMI_AWS)!);
    const names = fetched.get(NAMES) ?? {};
    const stack = previewStack(
      {
        files,
        program: readProgram(files),
        project: readProject(files),
        release,
        schemas,
        names,
        providerParts,
        cloud,
        terraform,
      },
      state,
      work,
    );
    const printed = new WeakMap<Applied, readonly Line[]>();
    return {
      plan: stack.plan,
      lines: () => stack.lines(),
      details: () => stack.details(),
      json: () => undefined,
      apply(applying) {
        const { applied, lines } = stack.update(applying);
        printed.set(applied, lines);
        return applied;
      },
      appliedLines: (applied) => printed.get(applied) ?? [],
      evaluate: () => ({
        value: nullValue(),
        diagnostics: [
          {
            ...error("No console", "The console evaluates Terraform's language, and this is a Pulumi program."),
            unsupported: true,
          },
        ],
      }),
    };
  },
});
