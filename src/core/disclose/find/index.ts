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
import { looksLikeJson } from "../../plans/json/index.ts";
import { isSecretFile, looksRandom } from "../looks.ts";
import type { Secret, SecretSpan } from "../secret.ts";
import { textsOf, type ScenarioText } from "../texts.ts";
import { isDeclaredSecret, secretsInConfiguration } from "./configuration.ts";
import { isMadeUp, leavesOf, type Leaf } from "./documents.ts";
import { embeddedJson, parsedJson, type EmbeddedJson } from "./embedded.ts";
import type { DocumentKnowledge } from "./frame.ts";
import { looseKeysIn, secretsInText, sensitiveVariablesIn, settingsIn, type TextContext } from "./patterns.ts";
import { secretsInPrinted } from "./printed.ts";
import { SecretSchemas } from "./schemas.ts";
import { dataTreeFor, Sources } from "./sources.ts";
import { tokensIn } from "./tokens.ts";

export interface FoundSecret extends Secret {
  readonly where: () => string;
}

/** What a simulation of the scenario has shown. */
export interface Observed {
  readonly requests: readonly FileRequest[];
  readonly configuration?: Configuration;
}

export interface ParsedDocument {
  readonly json: unknown;
  readonly leaves: readonly Leaf[];
}

/** Where the secrets of a scenario are. */
export class Secrets {
  /** Those that a mark or a schema tells of come first. One secret may be here several times. */
  readonly all: FoundSecret[] = [];
  /** The state and a plan in JSON, parsed, by the id of their text. Null for one that cannot be read. */
  readonly documents = new Map<string, ParsedDocument | null>();
  /** Pieces of secrets that the plan prints anyway, and that stay unless a secret has no other piece. */
  readonly spared: readonly { readonly id: string; readonly span: SecretSpan; readonly where: () => string }[];
  readonly knowledge: DocumentKnowledge;
  private readonly spans = new Map<string, SecretSpan[]>();
  private readonly inValues = new Map<string, readonly SecretSpan[]>();

  static async find(scenario: Scenario, observed: Observed, loader: Loader): Promise<Secrets> {
    const texts = textsOf(scenario);
    const typed = texts.filter(
      ({ id, role }) => role === "state" || role === "plan" || role === "report" || isConfigurationFile(id),
    );
    const [schemas, dataTree] = await Promise.all([
      SecretSchemas.load(
        typed.map(({ text }) => text),
        scenario,
        loader,
      ),
      dataTreeFor(texts),
    ]);
    const varFiles = variableFiles(filesOf(scenario), scenario.varFiles);
    const sources = new Sources(texts, dataTree, varFiles, releaseOf(scenario), observed.configuration);
    return new Secrets(scenario, texts, sources, observed, schemas);
  }

  private constructor(
    scenario: Scenario,
    texts: readonly ScenarioText[],
    sources: Sources,
    observed: Observed,
    schemas: SecretSchemas,
  ) {
    const sensitiveNames = sensitiveNamesIn(sources, texts);
    const reads = groupBy(observed.requests, (request) =>
      "range" in request && request.range ? keyOf(request.range) : "",
    );
    const filesReadAt = (call: Range): string[] => [...new Set(reads.get(keyOf(call))?.map(({ path }) => path))];
    const { spans, spared, attributes, variables } = secretsInConfiguration(
      sources,
      schemas,
      sensitiveNames,
      filesReadAt,
    );
    this.spared = spared.map(({ id, span }) => ({ id, span, where: () => placeOf(sources.texts.get(id)!, span) }));
    const unparsed = texts.filter(
      ({ id, role, text }) => role === "report" || (role === "plan" && !looksLikeJson(text)) || sources.damaged.has(id),
    );
    const printed = new Map(unparsed.map((text) => [text, secretsInPrinted(text.text, schemas)]));
    const names = [...sensitiveNames, ...variables, ...[...printed.values()].flatMap((found) => found.names)];
    this.knowledge = { schemas, attributes, sensitiveNames: new Set(names) };

    for (const text of texts) this.addSpans(text, spans.get(text.id) ?? []);
    for (const [text, found] of printed) this.addSpans(text, found.spans);
    for (const text of texts) {
      if (text.role === "state" || (text.role === "plan" && looksLikeJson(text.text))) this.addDocument(text);
      else if (text.role === "bytes") this.addWhole(text, "the content of a file that is not text");
      else if (text.role !== "name" && !text.id.endsWith(".terraform.lock.hcl"))
        this.addSpans(text, this.inText(text, sources));
      if (!scenario.outside?.includes(text.label)) continue;
      if (text.label === WORKSPACE_VARIABLE) this.addWhole(text, "a value from the environment");
      else if (text.role === "file" && !sources.trees.has(text.id)) this.addOutside(text, sources, observed.requests);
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
    if (value.length < 8) return [];
    let spans = this.inValues.get(value);
    if (!spans) {
      const isWord = value.length < 24 && /^[\w.-]*$/.test(value);
      this.inValues.set(value, (spans = isWord ? [] : secretsInText(value, NO_NAMES)));
    }
    return spans;
  }

  /** What the patterns find in words that a person wrote. */
  inProse(text: string): SecretSpan[] {
    return [...secretsInText(text, this.knowledge), ...tokensIn(text), ...looseKeysIn(text)];
  }

  private addSpans(text: ScenarioText, spans: readonly SecretSpan[]): void {
    for (const span of spans.toSorted((a, b) => a.start - b.start)) {
      append(this.spans, text.id, span);
      this.all.push({ ...span, where: () => placeOf(text, span) });
    }
  }

  private addWhole(text: ScenarioText, what: string): void {
    this.addSpans(text, [{ value: text.text, start: 0, end: text.text.length, what }]);
  }

  private inText({ id, role, text }: ScenarioText, sources: Sources): SecretSpan[] {
    if (role === "report" || role === "plan")
      return [...embeddedJson(text).flatMap((json) => this.inEmbedded(json)), ...this.inProse(text)];
    const code = new Set<number>();
    const tree = sources.trees.get(id);
    if (tree)
      visitExpression(tree, (part) => {
        if (part.kind !== "string" && part.kind !== "template") code.add(part.range.start);
      });
    const isCodeAt = tree && !sources.damaged.has(id) ? (offset: number): boolean => code.has(offset) : undefined;
    const comments = [...text.matchAll(/(?<=^|\s)(?:#|\/\/).*|"[\w+/-]{24,60}"/gm)].flatMap(({ 0: comment, index }) =>
      looseKeysIn(comment, index),
    );
    const isData = role === "file" && !tree;
    const held = isData ? embeddedJson(text).flatMap((json) => this.inEmbedded(json)) : [];
    const settings =
      isData && isSecretFile(id) && !/^\s*[[{]/.test(text) && !/\.ya?ml$/.test(id) ? settingsIn(text) : [];
    const known = this.spansIn(id);
    const starts = new Set(known.map(({ start }) => start));
    return [
      ...secretsInText(text, { ...this.knowledge, isCodeAt }),
      ...tokensIn(text),
      ...comments,
      ...held,
      ...settings,
    ].filter(({ start }) => !starts.has(start));
  }

  /** The file itself never travels, but what it holds may stand in the state. */
  private addOutside(source: ScenarioText, { dataTree }: Sources, requests: readonly FileRequest[]): void {
    const [what, where] = ["the content of a file from outside the project", (): string => source.label];
    const isTemplate = /[$%]\{/.test(source.text) && requests.some(({ path }) => path === source.id);
    const tree = dataTree(source);
    if (tree)
      visitExpression(tree, (part) => {
        if (part.kind === "string" && looksRandom(part.value)) this.all.push({ value: part.value, what, where });
      });
    else if (!isTemplate) {
      this.addWhole(source, what);
      for (const line of source.text.split("\n"))
        if (line.trim().length >= 12) this.all.push({ value: line, what, where });
    }
  }

  private addDocument({ id, label, text, role }: ScenarioText): void {
    if (text.trim() === "") return;
    // A plan may stand among the lines of a log, which are then left behind.
    const json =
      text.trimStart().startsWith("{") || role === "state" ? parsedJson(text) : embeddedJson(text)[0]?.document;
    const leaves = this.leavesOf(json);
    this.documents.set(id, leaves ? { json, leaves } : null);
    for (const secret of this.inLeaves(leaves ?? [], label)) this.all.push(secret);
    const spans = leaves ? tokensIn([...new Set(leaves.map(({ value }) => value))].join("\n")) : this.inProse(text);
    for (const { value, what, isPiece } of spans) this.all.push({ value, what, isPiece, where: () => label });
  }

  /** Undefined if there is no document, or it is nested too deeply to be searched. */
  private leavesOf(json: unknown): Leaf[] | undefined {
    try {
      return typeof json === "object" ? leavesOf(json, this.knowledge) : undefined;
    } catch (problem) {
      if (problem instanceof LimitExceeded || problem instanceof RangeError) return undefined;
      throw problem;
    }
  }

  private inLeaves(leaves: readonly Leaf[], label: string): FoundSecret[] {
    const found: FoundSecret[] = [];
    const madeUp: FoundSecret[] = [];
    const placed = (secret: Secret, { owner, name, type }: Leaf): FoundSecret => ({
      ...secret,
      where: () =>
        owner === "" ? label : `${label}, ${type === "output" || type === "variable" ? owner : `${owner}.${name}`}`,
    });
    for (const leaf of leaves) {
      const { value, secret, name, type, isKey } = leaf;
      if (secret) found.push(placed({ ...secret, value }, leaf));
      else if (RANDOM_TYPES.has(type) && isMadeUp(name) && !isKey)
        madeUp.push(placed({ value, what: "a part of a sensitive value" }, leaf));
      else for (const inner of this.inValue(value)) found.push(placed(inner, leaf));
    }
    const values = found.flatMap(({ value, isPiece }) => (isPiece ? [] : value)).join("\n");
    return [...found, ...madeUp.filter(({ value }) => value.length >= 6 && values.includes(value))];
  }

  /** In a state or a plan that cannot be read, any value but those of its frame may be a secret. */
  private inEmbedded({ start, text, document }: EmbeddedJson): SecretSpan[] {
    const leaves = this.leavesOf(document);
    const secrets = leaves && this.inLeaves(leaves, "");
    const byValue = new Map(secrets?.map((secret) => [secret.value, secret]));
    return [...text.matchAll(/(?:"(\w+)": ?)?"((?:[^"\\\n]|\\.)*)(?:"(\s*:)?|$)/dgm)].flatMap((match) => {
      const [, key = "", written = "", colon] = match;
      const value = (parsedJson(`"${written}"`) as string | undefined) ?? written;
      const isUnsure =
        !secrets && !colon && !FRAME_KEY.test(key) && (looksRandom(value) || /^(?:\w*value|result|default)$/.test(key));
      const secret = isUnsure
        ? { what: "a value in a state or a plan that is cut or damaged" }
        : colon
          ? undefined
          : byValue.get(value);
      const [from, to] = match.indices![2]!;
      const spell = (other: string): string => JSON.stringify(other).slice(1, -1);
      return secret ? [{ ...secret, value, start: start + from, end: start + to, spell }] : [];
    });
  }
}

const RANDOM_TYPES = new Set(["random_string", "random_id", "random_bytes", "random_uuid"]);

const NO_NAMES: TextContext = { sensitiveNames: new Set() };

const FRAME_KEY = /^(?:address|type|name|mode|module\w*|provider\w*|id|arn|\w+_(?:id|arn|version))$/;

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

function placeOf({ label, role, text }: ScenarioText, { start }: SecretSpan): string {
  return role === "file" || role === "report" || role === "plan"
    ? `${label} line ${positionAt(text, start).line}`
    : label;
}
