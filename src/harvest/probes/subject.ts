import type { Field, HarvestedType } from "../model.ts";
import { bodiesIn, completed, isUnknown, nest, type Body, type Data } from "../plugin/data.ts";
import { minimal, sample } from "./samples.ts";
import type { Asking, Planned } from "./session.ts";
import { sitesOf, withValue, type Site } from "./sites.ts";

/** Starting a provider again takes seconds, so a type that keeps killing it is given up. */
const MOST_CRASHES = 2;

/** One resource type under probe. A plan that the provider refuses comes back as nothing. */
export class Subject {
  readonly name: string;
  readonly type: HarvestedType;
  readonly sites: readonly Site[];
  /** The smallest configuration that the provider plans. */
  base: Body = {};
  private readonly provider: Asking;
  private crashes = 0;

  constructor(provider: Asking, name: string, type: HarvestedType) {
    this.provider = provider;
    this.name = name;
    this.type = type;
    this.sites = sitesOf(type.body);
  }

  get givenUp(): boolean {
    return this.crashes >= MOST_CRASHES;
  }

  /** A configuration with the site set or unset, and with what the blocks around it require. */
  with(site: Site, data: Data | undefined, config: Body = this.base): Body {
    return withValue(config, site, data, (parent) => minimal(parent.body!, 0));
  }

  async create(written: Body, attempt?: number): Promise<Body | undefined> {
    const config = completed(this.type.body, written);
    return (await this.plan(null, config, config, attempt))?.planned;
  }

  update(prior: Body, written: Body): Promise<Planned | undefined> {
    const config = completed(this.type.body, written);
    const state = completed(this.type.body, prior);
    return this.plan(state, proposed(this.type.body, state, config), config);
  }

  /** The state after creating this configuration, with dummies for what only apply would give. */
  async state(written: Body): Promise<Body | undefined> {
    const planned = await this.create(written);
    return planned && this.settled(this.type.body, planned);
  }

  private settled(body: readonly Field[], planned: Body): Body {
    const settle = (field: Field, data: Data): Data => {
      if (isUnknown(data))
        return field.shape === "string" && !(this.type.framework && field.validated && !field.allowed)
          ? sample(field, 0)
          : emptyOf(field);
      return field.body && data !== null
        ? nest(
            field,
            bodiesIn(field, data).map((inner) => this.settled(field.body!, inner)),
          )
        : data;
    };
    return Object.fromEntries(body.map((field) => [field.name, settle(field, planned[field.name] ?? null)]));
  }

  private async plan(prior: Body | null, next: Body, config: Body, attempt?: number): Promise<Planned | undefined> {
    if (this.givenUp) return undefined;
    const answer = await this.provider.plan(this.name, prior, next, config, attempt);
    if (!("errors" in answer)) return answer;
    if (answer.crashed) this.crashes++;
    return undefined;
  }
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
    return nest(
      field,
      bodiesIn(field, data).map((inner, index) => proposed(field.body!, priors[index], inner)),
    );
  };
  return Object.fromEntries(
    body.map((field) => [field.name, propose(field, prior?.[field.name], config[field.name] ?? null)]),
  );
}
