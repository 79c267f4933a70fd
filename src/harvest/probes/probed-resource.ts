import type { Field, HarvestedType } from "../model.ts";
import { bodiesIn, completed, isUnknown, mapBodies, nest, type Body, type Data } from "../plugin/data.ts";
import { minimal, sample } from "./samples.ts";
import type { Asking, Planned, Refusal } from "./session.ts";
import { isGiant, sitesOf, withValue, type Site } from "./sites.ts";

/** Starting a provider again takes seconds, so a type that keeps killing it is given up. */
const MOST_CRASHES = 2;

/** One resource type under probe. A plan that the provider refuses comes back as nothing. */
export class ProbedResource {
  readonly name: string;
  readonly type: HarvestedType;
  /** In a giant type, only those at the top. */
  readonly sites: readonly Site[];
  /** The smallest configuration that the provider plans. */
  base: Body = {};
  private readonly provider: Asking;
  private readonly created = new Map<string, Planned | Refusal>();
  private crashes = 0;
  private sparse = false;

  constructor(provider: Asking, name: string, type: HarvestedType) {
    this.provider = provider;
    this.name = name;
    this.type = type;
    const giant = isGiant(type.body);
    this.sites = sitesOf(type.body).filter(({ parents }) => !giant || parents.length === 0);
  }

  get givenUp(): boolean {
    return this.crashes >= MOST_CRASHES;
  }

  /** A configuration with the site set or unset, and with what the blocks around it require. */
  with(site: Site, data: Data | undefined, config: Body = this.base): Body {
    return withValue(config, site, data, (parent) => minimal(parent.body!, 0));
  }

  async create(written: Body, attempt = 0): Promise<Body | undefined> {
    const key = JSON.stringify([written, attempt]);
    if (!this.created.has(key)) {
      const config = completed(this.type.body, written);
      this.created.set(key, await this.plan(null, config, config, attempt));
    }
    return accepted(this.created.get(key)!)?.planned;
  }

  /** What the provider said when it refused to create this. */
  refusalOf(written: Body): string {
    const answer = this.created.get(JSON.stringify([written, 0]));
    return answer && "errors" in answer ? answer.errors.join("\n") : "";
  }

  async update(prior: Body, written: Body): Promise<Planned | undefined> {
    const [state, config] = [completed(this.type.body, prior), completed(this.type.body, written)];
    return accepted(await this.plan(state, proposed(this.type.body, state, config), config));
  }

  /** The state after creating this configuration, with dummies for what only apply would give. */
  async state(written: Body): Promise<Body | undefined> {
    const planned = await this.create(written);
    return planned && this.settled(this.type.body, planned);
  }

  /** Whether the provider plans the base against its own state. If not, it is tried with fewer dummies in the state, from then on. */
  async canUpdate(): Promise<boolean> {
    for (const sparse of [false, true]) {
      this.sparse = sparse;
      const state = await this.state(this.base);
      if (state && (await this.update(state, this.base))) return true;
    }
    return false;
  }

  /** The framework refuses a state that does not fit a custom type. */
  private getsDummy({ name, shape, validated, allowed }: Field): boolean {
    return shape === "string" && (name === "id" || !this.sparse) && !(this.type.framework && validated && !allowed);
  }

  private settled(body: readonly Field[], planned: Body): Body {
    const settle = (field: Field, data: Data): Data => {
      if (isUnknown(data)) return this.getsDummy(field) ? sample(field, 0) : emptyOf(field);
      return field.body && data !== null ? mapBodies(field, data, (inner) => this.settled(field.body!, inner)) : data;
    };
    return Object.fromEntries(body.map((field) => [field.name, settle(field, planned[field.name] ?? null)]));
  }

  private async plan(prior: Body | null, next: Body, config: Body, attempt?: number): Promise<Planned | Refusal> {
    const answer = this.givenUp ? { errors: [] } : await this.provider.plan(this.name, prior, next, config, attempt);
    if ("crashed" in answer) this.crashes++;
    return answer;
  }
}

function accepted(answer: Planned | Refusal): Planned | undefined {
  return "errors" in answer ? undefined : answer;
}

function emptyOf(field: Field): Data {
  return field.form === "block" || field.form === "element" ? nest(field, []) : null;
}

/** What Terraform proposes: the configuration, with the prior value of whatever is computed and unset. */
function proposed(body: readonly Field[], prior: Body | undefined, config: Body): Body {
  const propose = (field: Field, before: Data | undefined, data: Data): Data => {
    if (data === null) return field.computed && field.form !== "block" ? (before ?? null) : null;
    if (!field.body || field.form === "element") return data;
    const priors = bodiesIn(field, before);
    return mapBodies(field, data, (inner, index) => proposed(field.body!, priors[index], inner));
  };
  return Object.fromEntries(
    body.map((field) => [field.name, propose(field, prior?.[field.name], config[field.name] ?? null)]),
  );
}
