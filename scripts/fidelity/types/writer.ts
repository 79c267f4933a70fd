import { kindOf, primitiveOf, type Field } from "../../../src/harvest/model.ts";
import { bodiesIn, nest, type Body, type Data } from "../../../src/harvest/plugin/data.ts";
import type { Random } from "../../differential/random.ts";
import { offeredIn, OTHER_NUMBERS, OTHER_TEXTS, textFor, variantOf } from "./values.ts";

/** The provider's errors for a configuration. One from validation weighs more than one from planning. */
export type Judge = (config: Body) => Promise<{ readonly errors: readonly string[]; readonly weight: number }>;

/** A place for an argument or block, written or not. */
interface Site {
  readonly body: Record<string, Data>;
  readonly field: Field;
  readonly depth: number;
}

const OPTIONAL_TRIES = 16;
const QUESTIONS = { required: 400, optional: 45 };

/** Writes one type's configuration, and mends it by the provider's errors as a person would. */
export class Writer {
  config: Record<string, Data>;
  private readonly provider: string;
  private readonly fields: readonly Field[];
  private readonly random: Random;
  private readonly offered = new Map<Field, string[]>();

  constructor(provider: string, fields: readonly Field[], random: Random) {
    this.provider = provider;
    this.fields = fields;
    this.random = random;
    this.config = this.requiredBody(fields, 0);
  }

  /** The first error that could not be mended, if there is one. */
  async write(judge: Judge): Promise<string | undefined> {
    const refused = await this.mend(judge, QUESTIONS.required);
    if (refused !== undefined) return refused;
    for (let tries = 0; tries < OPTIONAL_TRIES; tries++) {
      const absent = this.sites().filter((site) => !isWritten(site));
      if (absent.length === 0) break;
      if (this.random.chance(0.25)) continue;
      const kept = structuredClone(this.config);
      const { body, field, depth } = this.random.pick(absent);
      body[field.name] = this.fresh(field, depth);
      if ((await this.mend(judge, QUESTIONS.optional)) !== undefined) this.config = kept;
    }
    return undefined;
  }

  /** Changes, adds or removes one argument. It says which, or nothing if the provider refused every try. */
  async edit(judge: Judge): Promise<string | undefined> {
    const kept = structuredClone(this.config);
    for (let tries = 0; tries < 25; tries++) {
      const verb = this.random.pick(["change", "change", "change", "change", "add", "remove"]);
      const sites = this.sites().filter(
        (site) =>
          primitiveOf(site.field) &&
          isWritten(site) === (verb !== "add") &&
          !(verb === "remove" && site.field.required),
      );
      if (sites.length === 0) continue;
      const { body, field, depth } = this.random.pick(sites);
      if (verb === "remove") delete body[field.name];
      else body[field.name] = verb === "add" ? this.fresh(field, depth) : this.changed(field, body[field.name]!);
      if (JSON.stringify(kept) !== JSON.stringify(this.config) && (await judge(this.config)).weight === 0)
        return `${verb} ${field.name}`;
      this.config = structuredClone(kept);
    }
    return undefined;
  }

  /** Every place for an argument in the configuration as it stands. */
  sites(fields: readonly Field[] = this.fields, body: Body = this.config, depth: number = 0): Site[] {
    return fields
      .filter((field) => isWritable(field, depth))
      .flatMap((field) => [
        { body, field, depth },
        ...(field.body
          ? bodiesIn(field, body[field.name]).flatMap((inner) => this.sites(field.body, inner, depth + 1))
          : []),
      ]);
  }

  private requiredBody(fields: readonly Field[], depth: number): Record<string, Data> {
    return Object.fromEntries(
      fields.filter((field) => field.required || field.minItems).map((field) => [field.name, this.fresh(field, depth)]),
    );
  }

  private fresh(field: Field, depth: number): Data {
    const count = Math.max(field.minItems ?? 0, field.maxItems !== 1 && this.random.chance(0.25) ? 2 : 1);
    const several = <Item>(make: () => Item): Item[] => Array.from({ length: count }, make);
    if (field.body) {
      const bodies = several(() => this.requiredBody(field.body!, depth + 1));
      // A block with nothing required gets one argument, since people seldom write it empty.
      for (const body of bodies.filter((inner) => Object.keys(inner).length === 0)) {
        const plain = field.body.filter((inner) => primitiveOf(inner) && isWritable(inner, depth + 1));
        const chosen = plain.length > 0 && this.random.pick(plain);
        if (chosen) body[chosen.name] = this.fresh(chosen, depth + 1);
      }
      return nest(field, bodies);
    }
    const one = (): Data => {
      const primitive = primitiveOf(field);
      if (primitive === "bool") return this.random.chance(0.5);
      if (primitive === "number")
        return /port/.test(field.name) ? this.random.pick([443, 8080]) : this.random.between(1, 9);
      if (!primitive) return [];
      return this.offered.has(field)
        ? this.random.pick(this.offered.get(field)!)
        : textFor(this.provider, field.name, this.random);
    };
    return shaped(field, several(one));
  }

  private changed(field: Field, data: Data): Data {
    if (typeof data === "boolean") return !data;
    if (typeof data === "number") return data + this.random.pick([1, 1, -1, 60]);
    const offered = this.offered.get(field) ?? [];
    if (typeof data === "string") return offered.length > 1 ? this.random.pick(offered) : variantOf(data);
    const items = Object.values(data as Body);
    const other = this.changed(field, items[0] ?? "orders");
    return shaped(field, [...(this.random.chance(0.5) ? items : items.slice(1)), other]);
  }

  private async mend(judge: Judge, questions: number): Promise<string | undefined> {
    let verdict = await judge(this.config);
    mending: while (verdict.weight > 0) {
      const error = verdict.errors[0] ?? "The provider crashed.";
      for (const site of this.suspects(error)) {
        const { body, field } = site;
        const before = body[field.name];
        for (const attempt of this.attempts(site, error)) {
          if (questions-- <= 0) return error;
          body[field.name] = attempt;
          const next = await judge(this.config);
          const progressed =
            before === undefined || field.body ? !next.errors.includes(error) && next.errors.length > 0 : false;
          if (next.weight >= verdict.weight && !progressed) continue;
          verdict = next;
          continue mending;
        }
        if (before === undefined) delete body[field.name];
        else body[field.name] = before;
      }
      return error;
    }
    return undefined;
  }

  /** The arguments whose value or name the error has, the likeliest first. */
  private suspects(error: string): Site[] {
    const asksForMore =
      /must be (specified|set|configured)|required|must have a configuration|at least \d+ element/i.test(error);
    const words = new Set(error.split(/\W+/));
    const score = (site: Site): number => {
      const named = words.has(site.field.name);
      if (!isWritten(site)) return named && asksForMore ? 4 : 0;
      const texts = site.field.body
        ? []
        : [site.body[site.field.name]].flat().filter((item) => typeof item === "string");
      return (named ? (site.field.body ? 1 : 2) : 0) + (texts.some((text) => error.includes(text)) ? 3 : 0);
    };
    const scored = this.sites().map((site) => ({ site, score: score(site) }));
    return scored
      .filter((one) => one.score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ site }) => site);
  }

  private attempts(site: Site, error: string): Data[] {
    const { field, depth } = site;
    if (!isWritten(site)) return [this.fresh(field, depth)];
    if (field.body) return [nest(field, bodiesIn(field, site.body[field.name]).slice(0, 1))];
    const offered = this.random.shuffled(offeredIn(error));
    let items: readonly Data[] = [true, false];
    if (primitiveOf(field) === "string") items = offered.length > 0 ? offered.slice(0, 8) : OTHER_TEXTS;
    if (primitiveOf(field) === "number")
      items = [...(error.match(/(?<![\w.])\d+/g) ?? []).slice(0, 3).map(Number), ...OTHER_NUMBERS];
    if (
      primitiveOf(field) === "string" &&
      /one of|values/i.test(error) &&
      offered.length > 0 &&
      error.includes(field.name)
    )
      this.offered.set(field, offered);
    return items.map((item) => shaped(field, [item]));
  }
}

function isWritten({ body, field }: Site): boolean {
  return body[field.name] !== undefined;
}

function isWritable(field: Field, depth: number): boolean {
  if (depth === 0 && ["id", "tags_all", "timeouts"].includes(field.name)) return false;
  return field.form === "block" || ((field.required ?? field.optional) === true && kindOf(field) !== "dynamic");
}

function shaped(field: Field, items: readonly Data[]): Data {
  const kind = kindOf(field);
  if (kind === "map") return Object.fromEntries(items.map((item, index) => [["team", "stage", "owner"][index]!, item]));
  return kind === "list" || kind === "set" ? [...new Set(items)] : items[0]!;
}
