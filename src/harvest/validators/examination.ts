import { meets, titleFields, titleWith, type Combination, type Requirement } from "../../core/harvest.ts";
import { NOT_EMPTY, type Hypothesis } from "./formats.ts";

/** The errors that one function gives for a text; nothing if the provider's answer does not show them. */
export type Ask = (text: string) => Promise<readonly string[] | undefined>;

/** What one validation function has said of the texts that it was shown, and what follows from that. */
export class Examination {
  private readonly ask: Ask;
  private readonly key: string;
  private readonly asked = new Set<string>();
  readonly accepted: string[] = [];
  /** With the first error of each. */
  readonly refused = new Map<string, string>();

  /** `key` is that of the argument through which it is asked. */
  constructor(ask: Ask, key: string) {
    this.ask = ask;
    this.key = key;
  }

  async accepts(text: string): Promise<boolean> {
    if (!this.asked.has(text)) {
      this.asked.add(text);
      const errors = await this.ask(text);
      if (errors?.length) this.refused.set(text, errors[0]!);
      else if (errors) this.accepted.push(text);
    }
    return this.accepted.includes(text);
  }

  /** Those of the texts that it accepts. */
  async among(texts: Iterable<string>): Promise<string[]> {
    const passed: string[] = [];
    for (const text of texts) if (await this.accepts(text)) passed.push(text);
    return passed;
  }

  /** Something was accepted, and all that was meets the hypothesis. The empty text is a case of its own. */
  bearsOut(hypothesis: Hypothesis): boolean {
    const texts = this.accepted.filter((text) => text !== "");
    return texts.length > 0 && texts.every((text) => meets(hypothesis, text));
  }

  /**
   * Keeps each hypothesis that is borne out and accounts for a refusal that those before it do not.
   * `complete` says that together they account for every refusal.
   */
  conclude(hypotheses: readonly Hypothesis[]): { validator: Combination; complete: boolean } {
    const unexplained = new Set([...this.refused.keys()].filter((text) => text !== ""));
    const requirements: Requirement[] = [];
    for (const hypothesis of hypotheses.filter((one) => this.bearsOut(one))) {
      const explained = [...unexplained].filter((text) => !meets(hypothesis, text));
      if (explained.length > 0) requirements.push({ ...hypothesis, title: this.titleFor(hypothesis, explained) });
      for (const text of explained) unexplained.delete(text);
    }
    const ofEmpty = this.refused.get("")?.split("\n")[0]!.trim();
    const covering = requirements.find((requirement) => !meets(requirement, ""));
    if (ofEmpty !== undefined && (!covering || titleWith(covering, this.key, "").trim() !== ofEmpty))
      requirements.unshift({ ...NOT_EMPTY, title: this.template(NOT_EMPTY, "") });
    const kind = this.accepted.includes("") ? "unless-empty" : "first";
    return { validator: { kind, of: requirements }, complete: unexplained.size === 0 && this.refused.size > 0 };
  }

  /** The commonest of the messages. Where they differ in the reason that a parser gave, it ends before that reason. */
  private titleFor(hypothesis: Hypothesis, texts: readonly string[]): string {
    const telling =
      [texts.filter((text) => text.includes("qz")), texts.filter((text) => text.length >= SHORTEST_KNOWN)].find(
        (some) => some.length > 0,
      ) ?? texts;
    const templates = telling.map((text) => this.template(hypothesis, text));
    const shared = (start: string): number => templates.filter((other) => other.startsWith(start)).length;
    let title = templates.reduce((best, one) => (shared(one) > shared(best) ? one : best));
    while (shared(title) < templates.length * MOST && title.includes(": "))
      title = title.slice(0, title.lastIndexOf(": "));
    return title;
  }

  private template(hypothesis: Hypothesis, text: string): string {
    const fields = titleFields(hypothesis, this.key, text);
    const { key, name, quoted, network, length, json } = fields;
    let title = this.refused.get(text)!.split("\n")[0]!;
    if (text !== "") title = title.replaceAll(quoted!, "{quoted}");
    if (text.length >= SHORTEST_KNOWN)
      title = title.replaceAll(text.split("\n")[0]!.padEnd(SHORTEST_KNOWN, "\n"), "{value}");
    else if (text !== "" && title.endsWith(` ${text}`)) title = `${title.slice(0, -text.length)}{value}`;
    if (network) title = title.replaceAll(network, "{network}");
    if (json) title = title.replace(json, "{json}").replace(`offset ${fields.offset}`, "offset {offset}");
    if ("max" in hypothesis && hypothesis.kind === "characters")
      title = title.replace(new RegExp(`\\b${length}\\b`), "{length}");
    for (const [own, field] of [
      [key, "{key}"],
      [name, "{name}"],
    ] as const) {
      // A plain word such as "name" is the key only where messages usually put one.
      const before = /[._]/.test(own!) ? "\\b" : `(?<=^|["'\`]|expected |for |of )`;
      title = title.replaceAll(new RegExp(`${before}(?<!\\{)${own!.replaceAll(".", "\\.")}\\b`, "g"), field);
    }
    return title.trim();
  }
}

/** A shorter text cannot be told from the rest of a message. */
const SHORTEST_KNOWN = 4;

/** The share of the messages that must begin with a title. */
const MOST = 0.7;
