import { append, groupBy, LimitExceeded, positionAt, type FileRequest, type Range } from "../../base/index.ts";
import { variableFiles, type Configuration } from "../../config/index.ts";
import {
  filesOf,
  isConfigurationFile,
  releaseOf,
  WORKSPACE_VARIABLE,
  type Loader,
  type Scenario,
} from "../../session/index.ts";
import { visitExpression } from "../../syntax/index.ts";
import { parseJson } from "../../values/index.ts";
import { looksRandom } from "../looks.ts";
import type { Secret, SecretSpan } from "../secret.ts";
import { textsOf, type ScenarioText } from "../texts.ts";
import { isDeclaredSecret, secretsInConfiguration } from "./configuration.ts";
import { isMadeUp, mapLeaves, type DocumentKnowledge, type Leaf } from "./documents.ts";
import { looseKeysIn, secretsInText, sensitiveVariablesIn } from "./patterns.ts";
import { SecretSchemas } from "./schemas.ts";
import { dataTree, Sources } from "./sources.ts";
import { tokensIn } from "./tokens.ts";

export interface FoundSecret extends Secret {
  readonly where: () => string;
}

/** What a simulation of the scenario has shown. */
export interface Observed {
  readonly requests: readonly FileRequest[];
  readonly configuration?: Configuration;
}

/** Where the secrets of a scenario are. */
export class Secrets {
  /** Those that a mark or a schema tells of come first. One secret may be here several times. */
  readonly all: FoundSecret[] = [];
  /** The state and a plan in JSON, parsed, by the id of their text. Null for one that cannot be read. */
  readonly documents = new Map<string, unknown>();
  readonly knowledge: DocumentKnowledge;
  private readonly spans = new Map<string, SecretSpan[]>();
  private readonly inValues = new Map<string, readonly SecretSpan[]>();

  static async find(scenario: Scenario, observed: Observed, loader: Loader): Promise<Secrets> {
    const texts = textsOf(scenario);
    const typed = texts.filter(({ id, role }) => role === "state" || role === "plan" || isConfigurationFile(id));
    return new Secrets(
      scenario,
      texts,
      observed,
      await SecretSchemas.load(
        typed.map(({ text }) => text),
        scenario,
        loader,
      ),
    );
  }

  private constructor(scenario: Scenario, texts: readonly ScenarioText[], observed: Observed, schemas: SecretSchemas) {
    const sources = new Sources(
      texts,
      variableFiles(filesOf(scenario), scenario.varFiles),
      releaseOf(scenario),
      observed.configuration,
    );
    const sensitiveNames = sensitiveNamesIn(sources, texts);
    const reads = groupBy(observed.requests, (request) =>
      "range" in request && request.range ? keyOf(request.range) : "",
    );
    const filesReadAt = (call: Range): string[] => [...new Set(reads.get(keyOf(call))?.map(({ path }) => path))];
    const { spans, attributes } = secretsInConfiguration(sources, schemas, sensitiveNames, filesReadAt);
    this.knowledge = { schemas, attributes, sensitiveNames };

    for (const text of texts) this.addSpans(text, spans.get(text.id) ?? []);
    for (const text of texts) {
      if (text.role === "state" || (text.role === "plan" && /^\s*\{/.test(text.text))) this.addDocument(text);
      else if (text.role === "bytes") this.addWhole(text, "the content of a file that is not text");
      else if (text.role !== "name" && !text.id.endsWith(".terraform.lock.hcl"))
        this.addSpans(text, this.inText(text, sources));
      if (!scenario.outside?.includes(text.label)) continue;
      if (text.label === WORKSPACE_VARIABLE) this.addWhole(text, "a value from the environment");
      else if (text.role === "file" && !sources.trees.has(text.id)) this.addOutside(text, observed.requests);
    }
    // A password inside a secret address may also stand by itself elsewhere.
    for (const { value, where } of this.all.slice())
      for (const inner of this.inValue(value)) this.all.push({ ...inner, where });
  }

  spansIn(id: string): readonly SecretSpan[] {
    return this.spans.get(id) ?? [];
  }

  /** What the patterns find inside a value. */
  inValue(value: string): readonly SecretSpan[] {
    if (value.length < 8 || (/^[\w.-]*$/.test(value) && value.length < 24)) return [];
    if (!this.inValues.has(value)) this.inValues.set(value, secretsInText(value, this.knowledge));
    return this.inValues.get(value)!;
  }

  /** What the patterns find in words that a person wrote. */
  inProse(text: string): SecretSpan[] {
    return [...secretsInText(text, this.knowledge), ...tokensIn(text), ...looseKeysIn(text)];
  }

  private addSpans({ id, label, text, role }: ScenarioText, spans: readonly SecretSpan[]): void {
    for (const span of spans) {
      append(this.spans, id, span);
      const hasLines = role === "file" || role === "report" || role === "plan";
      this.all.push({
        ...span,
        where: () => (hasLines ? `${label} line ${positionAt(text, span.start).line}` : label),
      });
    }
  }

  private addWhole(text: ScenarioText, what: string): void {
    this.addSpans(text, [{ value: text.text, start: 0, end: text.text.length, what }]);
  }

  private inText({ id, role, text }: ScenarioText, sources: Sources): SecretSpan[] {
    if (role === "report" || role === "plan") return this.inProse(text);
    const code = new Set<number>();
    const tree = sources.trees.get(id);
    if (tree)
      visitExpression(
        tree,
        (part) => void (part.kind === "string" || part.kind === "template" || code.add(part.range.start)),
      );
    const isCodeAt = (offset: number): boolean => !sources.damaged.has(id) && code.has(offset);
    const comments = [...text.matchAll(/(?<=^|\s)(?:#|\/\/).*/gm)].flatMap(({ 0: comment, index }) =>
      looseKeysIn(comment, index),
    );
    const known = this.spansIn(id);
    const starts = new Set(known.map(({ start }) => start));
    return [...secretsInText(text, { ...this.knowledge, isCodeAt }), ...tokensIn(text), ...comments].filter(
      ({ start }) => !starts.has(start),
    );
  }

  /** The file itself never travels, but what it holds may stand in the state. */
  private addOutside(source: ScenarioText, requests: readonly FileRequest[]): void {
    const [what, where] = ["the content of a file from outside the project", (): string => source.label];
    const isTemplate = /[$%]\{/.test(source.text) && requests.some(({ path }) => path === source.id);
    const tree = dataTree(source);
    if (tree)
      visitExpression(
        tree,
        (part) =>
          void (part.kind === "string" && looksRandom(part.value) && this.all.push({ value: part.value, what, where })),
      );
    else if (!isTemplate) {
      this.addWhole(source, what);
      for (const line of source.text.split("\n"))
        if (line.trim().length >= 12) this.all.push({ value: line, what, where });
    }
  }

  private addDocument({ id, label, text }: ScenarioText): void {
    if (text.trim() === "") return;
    const madeUp: Leaf[] = [];
    const first = this.all.length;
    const note = (leaf: Leaf): string => {
      const { value, secret, owner, name, type } = leaf;
      const where = (): string =>
        owner === "" ? label : `${label}, ${type === "output" || type === "variable" ? owner : `${owner}.${name}`}`;
      if (secret) this.all.push({ ...secret, value, where });
      else if (/^random_(?:string|id|bytes|uuid)$/.test(type) && isMadeUp(name) && !leaf.isKey) madeUp.push(leaf);
      else for (const inner of this.inValue(value)) this.all.push({ ...inner, where });
      return value;
    };
    try {
      const document = parseJson(text);
      mapLeaves(document, this.knowledge, note);
      this.documents.set(id, document);
    } catch (problem) {
      if (!(problem instanceof SyntaxError || problem instanceof LimitExceeded || problem instanceof RangeError))
        throw problem;
      this.documents.set(id, null);
      for (const span of this.inProse(text)) this.all.push({ ...span, where: () => label });
    }
    const values = this.all
      .slice(first)
      .filter(({ isPiece }) => !isPiece)
      .map(({ value }) => value)
      .join("\n");
    for (const { value, owner, name } of madeUp)
      if (value.length >= 6 && values.includes(value))
        this.all.push({ value, what: "a part of a sensitive value", where: () => `${label}, ${owner}.${name}` });
    for (const token of tokensIn(text)) this.all.push({ ...token, where: () => label });
  }
}

function keyOf({ file, start }: Range): string {
  return `${start} ${file}`;
}

function sensitiveNamesIn(sources: Sources, texts: readonly ScenarioText[]): Set<string> {
  const declared = [...sources.root.declarations].filter(
    ([name, bodies]) => name.startsWith("var.") && bodies.some(isDeclaredSecret),
  );
  const unparsed = texts.filter(({ id, role }) => role === "report" || sources.damaged.has(id));
  return new Set([
    ...declared.map(([name]) => name.slice("var.".length)),
    ...unparsed.flatMap(({ text }) => sensitiveVariablesIn(text)),
  ]);
}
