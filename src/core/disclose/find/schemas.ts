import { bodyOf, isNestedBlock, memberOf, schemaFiles, Schemas, type Block, type Mode } from "../../schema/index.ts";
import { loadOnce, type Loader, type Scenario } from "../../session/index.ts";

/** The schemas of a body, in the release in use and in the newest: what a provider has learnt is secret always was. */
export type Bodies = readonly Block[];

export function isSecretIn(bodies: Bodies, name: string): boolean {
  return bodies.some((body) => {
    const member = memberOf(body, name);
    return member !== undefined && !isNestedBlock(member) && Boolean(member.sensitive || member.writeOnly);
  });
}

export function bodiesIn(bodies: Bodies, name: string): Bodies {
  const found: Block[] = [];
  for (const body of bodies) {
    const member = memberOf(body, name);
    const inner = member && bodyOf(member);
    if (inner) found.push(inner);
  }
  return found;
}

function providerOf(type: string): string {
  return type.split("_")[0]!;
}

/**
 * Terraform hides the value of every SSM parameter, though most hold an id or an address that the plan shows elsewhere.
 * What such a parameter is made from is not secret by that alone.
 */
export function isPlainParameter(type: string, parameterType: unknown): boolean {
  return type === "aws_ssm_parameter" && (parameterType === "String" || parameterType === "StringList");
}

export class SecretSchemas {
  private readonly schemas: Schemas;
  private readonly releases: Readonly<Record<string, string>>;

  private constructor(schemas: Schemas, releases: Readonly<Record<string, string>> = {}) {
    this.schemas = schemas;
    this.releases = releases;
  }

  /** Loads the schema of each type that the texts declare, or that a state or a plan among them holds. */
  static async load(texts: readonly string[], scenario: Scenario, loader: Loader): Promise<SecretSchemas> {
    const TYPE =
      /(?:\b(?:resource|data|ephemeral) +["“]?|"type": ?"|[-+~] (?:module\.[\w-]+\.)*)([a-z\d]+_\w+)|"([a-z\d]+_\w+)": ?\{|\bprovider +"?(\w+)/g;
    const [types, providers] = [new Set<string>(), new Set<string>()];
    for (const text of texts) {
      for (const [, declared, inJson, provider] of text.matchAll(TYPE))
        if (provider) providers.add(provider);
        else types.add(declared ?? inJson!);
    }
    const names = [...types].map((type) => ({ provider: providerOf(type), mode: "managed" as const, type }));
    const paths = schemaFiles(names, [...providers]);
    const files = await Promise.all(paths.map(async (path) => [path, await loadOnce(loader, path)] as const));
    return new SecretSchemas(new Schemas(new Map(files), scenario.schemas), scenario.providers);
  }

  ofResource(mode: Mode, type: string): Bodies {
    const provider = providerOf(type);
    return this.releasesOf(provider).flatMap((release) => {
      const found = this.schemas.lookup(provider, release, mode, type);
      return found.kind === "found" ? [found.schema.block] : [];
    });
  }

  ofProvider(provider: string): Bodies {
    return this.releasesOf(provider).flatMap((release) => this.schemas.providerBlock(provider, release) ?? []);
  }

  private releasesOf(provider: string): (string | undefined)[] {
    return Object.hasOwn(this.releases, provider) ? [this.releases[provider], undefined] : [undefined];
  }
}
