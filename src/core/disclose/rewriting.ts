import { append, withLineEndsOf } from "../base/index.ts";
import type { Plan } from "../plans/index.ts";
import type { Scenario } from "../session/index.ts";
import { holdsMark, printJson } from "../values/index.ts";
import { Concealer } from "./concealer.ts";
import type { Withheld } from "./disclosure.ts";
import { withLeaves, type Leaf } from "./find/documents.ts";
import type { FoundSecret, Secrets } from "./find/index.ts";
import { looksRandom } from "./looks.ts";
import { Placeholders, type PlaceholderStyle } from "./placeholders.ts";
import { paired, valuesIn, type PlanValues } from "./plan-values.ts";
import type { SecretSpan } from "./secret.ts";
import { edited, type TextEdit } from "./text-edits.ts";
import { mapTexts, textsOf, type ScenarioText } from "./texts.ts";

/** How placeholders look, and how far a secret that is a plain word is pursued. */
export interface Manner {
  readonly style: PlaceholderStyle;
  readonly wordsInCode: boolean;
}

/** It is no more a state or a plan than the damaged one that it stands for. */
const UNREADABLE = '{ "withheld": "This could not be read, so there was no telling what in it is secret."';

function placeOf({ type, name }: Pick<Leaf, "type" | "name">, value: string): string {
  return `${type} ${type === "terraform_data" && name === "output" ? "input" : name} ${value}`;
}

/** Writes a scenario again with placeholders for its secrets. */
export class Rewriting {
  readonly concealer: Concealer;
  /** What the last `write` did to each file. */
  readonly edits = new Map<string, readonly TextEdit[]>();
  private readonly listed: FoundSecret[] = [];
  /** For each value that the configuration computes, what it computes once it has placeholders. */
  private readonly computed = new Map<string, string>();
  /** Earlier values of attributes that are now given a secret. */
  private readonly earlier = new Set<string>();
  /** What each document was last written as, since printing one costs more than all else in a round. */
  private readonly written = new Map<string, { readonly changes: ReadonlyMap<Leaf, string>; readonly text: string }>();
  private readonly moreSpans = new Map<string, SecretSpan[]>();
  /** The values that the documents hold as secrets, by their place. */
  private hidden: Set<string> | undefined;
  /** Those of them that stay, since the configuration computes them from nothing secret. */
  private readonly public = new Set<string>();
  private readonly scenario: Scenario;
  private readonly secrets: Secrets;

  constructor(scenario: Scenario, secrets: Secrets, { style, wordsInCode }: Manner) {
    this.scenario = scenario;
    this.secrets = secrets;
    const texts = textsOf(scenario).map(({ text }) => text);
    this.concealer = new Concealer(new Placeholders(style, texts), wordsInCode);
    for (const secret of secrets.all) this.add(secret);
  }

  add(secret: FoundSecret): boolean {
    const isNew = this.concealer.add(secret);
    if (isNew) this.listed.push(secret);
    return isNew;
  }

  write(): Scenario {
    this.public.clear();
    return mapTexts(this.scenario, (source, saved) => {
      const text = this.secrets.documents.has(source.id) ? this.document(source) : this.text(source);
      return text === source.text ? saved : withLineEndsOf(saved, text);
    });
  }

  /** A secret that stands in several places is listed at the first. */
  withheld(): Withheld[] {
    const unreadable = [...this.secrets.documents].flatMap(([id, document]) =>
      document === null
        ? [{ where: id.slice(1), what: "all of it, since it is damaged and its secrets cannot be told" }]
        : [],
    );
    let last: FoundSecret | undefined;
    // The lines of one key are found one by one.
    const listed = this.listed.filter((secret) => {
      const isMore =
        secret.what === last?.what &&
        /^a private key|^the content of/.test(secret.what) &&
        secret.where().split(" line")[0] === last.where().split(" line")[0];
      last = secret;
      return !isMore && !this.public.has(secret.value);
    });
    const all = [...unreadable, ...listed.map(({ where, what }) => ({ where: where(), what }))].map(
      ({ where, what }): Withheld => ({
        kind: "secret",
        where: this.concealer.conceal(where),
        what: this.concealer.conceal(what),
      }),
    );
    return [...new Map(all.map((item) => [`${item.where} ${item.what}`, item])).values()];
  }

  /**
   * A state also holds what was computed from a secret: a hash, an encoding, a longer text. Each such value must become
   * what the configuration now computes, or it would give the secret away and show as a change. Holding the plan with
   * placeholders against the real one tells which they are.
   */
  learn(real: Plan, shared: Plan): void {
    // Where nothing has been replaced, only what is sensitive can tell anything.
    if (real === shared) {
      const resources = real.resources.filter(
        ({ before, after }) => holdsMark(before, "sensitive") || holdsMark(after, "sensitive"),
      );
      real = shared = { ...real, resources };
    }
    const before = valuesIn(real, "before");
    // A Pulumi stack's state does not name types as the schemas do, so only the plan tells what in it is secret.
    for (const { address, name, isSecret, values } of before.values())
      for (const value of isSecret ? values : [])
        this.add({ value, what: `the sensitive attribute ${name}`, where: () => `the state, ${address}.${name}` });
    for (const side of ["config", "after"] as const) {
      const others = valuesIn(shared, side);
      for (const [key, place] of valuesIn(real, side)) {
        for (const [value, other] of paired(place.values, others.get(key)?.values ?? [], (text) =>
          this.concealer.conceal(text),
        )) {
          if (value === other) this.learnUnchanged(place, value);
          else {
            this.computed.set(placeOf(place, value), other);
            if (this.concealer.conceal(value) !== other) this.concealer.addComputed(value, other);
            for (const old of before.get(key)?.values ?? [])
              if (!place.values.includes(old)) this.learnEarlier(place, old, value, other);
          }
        }
      }
    }
  }

  /** A sensitive value that no placeholder has reached comes from text that was not followed, as in a Pulumi program. */
  private learnUnchanged(place: PlanValues, value: string): void {
    const { address, name, isSecret } = place;
    const secret = { value, what: `the sensitive argument ${address}.${name}`, where: () => "the configuration" };
    const isWritten = (): boolean =>
      Object.entries(this.scenario.files).some(([path, text]) => !path.endsWith(".tfstate") && text.includes(value));
    if (isSecret && isWritten() && this.add(secret)) return;
    if ((isSecret || place.isMarked) && this.addSpared(place, value)) return;
    if (isSecret || place.isMarked || this.isHidden(place, value)) this.computed.set(placeOf(place, value), value);
  }

  /** A secret that is made only of what the plan prints can be read off, so those pieces have to go after all. */
  private addSpared({ address, name }: PlanValues, value: string): boolean {
    const argument = `${address
      .replaceAll(/\[.*?\]/g, "")
      .split(".")
      .slice(-2)
      .join(".")}.${name}`;
    const pieces = this.secrets.spared.filter(
      ({ id, span }) =>
        (value.includes(span.value) || span.what.endsWith(argument)) && !this.moreSpans.get(id)?.includes(span),
    );
    for (const { id, span, where } of pieces) {
      append(this.moreSpans, id, span);
      this.add({ ...span, where });
    }
    return pieces.length > 0;
  }

  private isHidden(place: PlanValues, value: string): boolean {
    this.hidden ??= new Set(
      [...this.secrets.documents.values()].flatMap(
        (document) => document?.leaves.flatMap((leaf) => (leaf.secret ? placeOf(leaf, leaf.value) : [])) ?? [],
      ),
    );
    return this.hidden.has(placeOf(place, value));
  }

  /** What an attribute held before it was given this secret is likely to be the secret before it. */
  private learnEarlier(place: PlanValues, old: string, value: string, other: string): void {
    const where = (): string => `the state, ${place.address}.${place.name}`;
    const what = "the earlier value of a secret";
    const wordsOf = (text: string): string[] => text.split(/[\s"'`=,;]+/);
    const kept = new Set(wordsOf(other));
    if (!wordsOf(value).some((word) => kept.has(word))) {
      this.earlier.add(placeOf(place, old));
      this.add({ value: old, what, where, isPiece: true });
    } else
      for (const word of wordsOf(old)) if (!kept.has(word) && looksRandom(word)) this.add({ value: word, what, where });
  }

  private text({ id, role, text }: ScenarioText): string {
    const edits = this.concealer.edits(
      text,
      [...this.secrets.spansIn(id), ...(this.moreSpans.get(id) ?? [])],
      role === "report" || role === "plan",
    );
    this.edits.set(id, edits);
    return edited(text, edits);
  }

  private document({ id, text }: ScenarioText): string {
    const document = this.secrets.documents.get(id);
    if (!document) return UNREADABLE;
    const changes = new Map<Leaf, string>();
    // Most values stand many times in a document.
    const concealed = new Map<string, string>();
    for (const leaf of document.leaves) {
      const instead = this.leaf(leaf, id, concealed);
      if (instead !== leaf.value) changes.set(leaf, instead);
    }
    const isAlone = text.trimStart().startsWith("{");
    if (isAlone && changes.size === 0) return text;
    const last = this.written.get(id);
    if (last?.changes.size === changes.size && [...changes].every(([leaf, value]) => last.changes.get(leaf) === value))
      return last.text;
    const indent = isAlone && text.trim().includes("\n") ? 2 : undefined;
    const printed = printJson(withLeaves(document.json, changes), indent) + (text.endsWith("\n") ? "\n" : "");
    this.written.set(id, { changes, text: printed });
    return printed;
  }

  private leaf(leaf: Leaf, id: string, concealed: Map<string, string>): string {
    const { value, secret, isKey } = leaf;
    if (leaf.isUnread) return "";
    const place = this.computed.size + this.earlier.size === 0 || isKey ? "" : placeOf(leaf, value);
    const computed = place ? this.computed.get(place) : undefined;
    if (computed !== undefined && (computed !== value || id.endsWith("state") || secret?.isPiece)) {
      if (computed === value && secret?.isPiece) this.public.add(value);
      return computed;
    }
    if (secret || (place && this.earlier.has(place)))
      return this.concealer.conceal(this.concealer.hide(value, !secret?.isPiece));
    let instead = concealed.get(value);
    if (instead === undefined)
      concealed.set(value, (instead = this.concealer.conceal(value, this.secrets.inValue(value))));
    return instead;
  }
}
