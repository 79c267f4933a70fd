import {
  isCommonWord,
  isInComment,
  isKeyName,
  isSecretName,
  looksLikePassword,
  looksRandom,
  mayBeSecret,
} from "../looks.ts";
import type { SecretSpan } from "../secret.ts";
import { base64TextsIn } from "./base64.ts";

// Secrets in text that whyplan does not parse: logs, comments, scripts, addresses and programs.

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{1,80})`;
/** Its quotes may be escaped, as inside JSON. */
const QUOTED = String.raw`(?<open>\\{0,3}["'\x60])(?<value>(?:(?!\k<open>)(?:\\.|[^\\\n])){1,4000})\k<open>`;
const BARE = String.raw`(?<bare>[^\s"'\x60\\{[(<|>=&;,][^\s"'\x60\\]{0,400})`;
const VALUE = `(?:${QUOTED}|${BARE})`;
const IS = String.raw`(?:\\{0,3}["'])?\]?[ \t]{0,80}(?::=|=>|[=:])[ \t]{0,80}`;
/** What a printed plan or a diff has between two arguments. */
const BETWEEN = String.raw`(?:[\s,+~#-]|\\n){1,120}`;
const KEY = (words: string): string => String.raw`(?:\\{0,3}["'])?\b(?:${words})${IS}`;
const QUOTED_NAME = String.raw`\\{0,3}["']?(?<name>[\w./-]{2,80})\\{0,3}["']?`;

function pattern(source: string, flags = ""): RegExp {
  return new RegExp(source, `dg${flags}`);
}

/** Each gives a value to a name, and the name decides. */
const NAMED: readonly RegExp[] = [
  pattern(`${NAME}(?=${IS}${VALUE})`),
  pattern(String.raw`${NAME}(?=${IS}"(?:\\.|[^"\\\n]){0,4000}" [-=]> ${QUOTED})`),
  pattern(
    String.raw`${NAME}(?<=(?:pass|secret|token|key|cred)\w*)(?=${IS}<<-?(?<marker>\w+)\n(?<value>[^]{1,8000}?)\n[ \t]*\k<marker>\b)`,
    "i",
  ),
  pattern(
    String.raw`${NAME} (?:is|was|is now|set to|of) (?:${QUOTED}|(?<word>[^\s"'\x60]{5,200}?)(?=[.,;)]?(?:\s|$)))`,
  ),
  pattern(String.raw`(?<![\w-])--?(?<name>[\w-]{2,40}) +(?!-)${VALUE}`),
  pattern(String.raw`\b(?:set|setx|setenv|ENV) +(?<name>[\w.:-]{2,80}) +(?![-=])${VALUE}`),
  pattern(String.raw`^(?<name>var\.[\w-]{1,80})\n(?:.{0,400}\n){0,3}? *Enter a value: (?<value>\S.{0,400})`, "m"),
  pattern(String.raw`<(?<name>[\w.-]{2,80})>(?<value>[^<\n]{1,400})</`),
  pattern(`${KEY("name|key")}${QUOTED_NAME}${BETWEEN}${KEY("value")}${VALUE}`, "i"),
  pattern(String.raw`${KEY("name|key")}${QUOTED_NAME}${BETWEEN}${KEY("value")}"[^"\n]{0,400}" -> ${QUOTED}`, "i"),
  pattern(`${KEY("value")}${QUOTED}${BETWEEN}${KEY("name|key")}${QUOTED_NAME}`, "i"),
  pattern(String.raw`variable +"?(?<name>[\w-]{1,80})"? *\{[^{}]{0,600}?\bdefault *= *${QUOTED}`),
];

/** Each is a secret by its surroundings alone. */
const UNNAMED: readonly (readonly [what: string, pattern: RegExp])[] = [
  [
    "a password in an address",
    pattern(String.raw`://[^\s:/@"']{0,100}:(?<value>[^\s"'\\]{1,200}?)@(?=[\w$[.-]+\}?(?![^\s"'/?]*@))`),
  ],
  ["a password in an address", pattern(String.raw`\w:(?<value>[^\s"':]{1,200})@tcp\(`)],
  ["a token in an address", pattern(String.raw`://(?<word>[\w.~%-]{12,400})(?::x-oauth-basic|:)?@`)],
  [
    "a key in an address",
    pattern(String.raw`[?&](?:sshkey|key|code|X-Amz-Signature|Signature)=(?<word>[\w%+/=.-]{12,8000})`),
  ],
  ["an authorization header", pattern(String.raw`\b(?:Bearer|Basic|Token) +(?<word>[\w+/=.~-]{8,4000})`)],
  [
    "a password in a command",
    pattern(
      String.raw`(?:\bcurl\b[^\n]{0,300}? (?:-u|--user) ?["']?|\becho ["']?(?=[^\n|]{1,200}\| *(?:sudo )?chpasswd))[\w.@-]+:(?<value>[^\s"'\\]+)`,
    ),
  ],
  [
    "a password in a command",
    pattern(String.raw`(?:\bmysql\w*\b[^\n]{0,300}? -p|\b(?:sshpass|login)\b[^\n]{0,200}? -p ?)${VALUE}`),
  ],
  [
    "a password in a command",
    pattern(String.raw`\b(?:PASSWORD|IDENTIFIED BY|with password|identified by|requirepass) ${QUOTED}`),
  ],
  ["a secret in a program", pattern(String.raw`\b(?:secret|sensitive)\(\s*${QUOTED}`)],
  [
    "a secret in a command",
    pattern(String.raw`\bconfig set (?:--secret +\S+ +|(?=[^\n]{1,400} --secret)[\w:.]+ +)${VALUE}`),
  ],
  ["an encrypted setting", pattern(String.raw`\bsecure: (?<value>\S+)`)],
  [
    "a private key",
    pattern(String.raw`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?<key>(?:[\w+/=\s:,│~#]|-(?!----)|\\+[nr])*)`),
  ],
  ["compressed data that nobody can check", pattern(String.raw`(?<![\w+/])(?<value>H4sI[\w+/]{20,}={0,2})`)],
];

/** With nothing around it to go by, only something this long and this random is taken for a secret. */
const LOOSE_KEY = /(?<![\w+/=.:-]|ssh-\w+ )(?=[\w+/-]*\d)[A-Za-z\d][\w+/-]{23,59}(?![\w+/=-]|\.\w)/g;

/** Without quotes, these are code that gives a value and not the value. */
const CODE =
  /^(?:[a-z_][\w-]*(?:\.[a-z_*][\w-]*|\[\S*\])+|[a-z_][\w.]*[([].*|(?:Bearer|Basic|Token|await|new|number|bool|any))[,;)}]*$/i;

export interface TextContext {
  /** Variables that are declared sensitive, whatever they are called. */
  readonly sensitiveNames: ReadonlySet<string>;
  /** Whether an expression other than a literal begins here, in a text that was parsed. */
  readonly isCodeAt?: (offset: number) => boolean;
}

/** `matchAll` first copies the pattern, which for a short value takes longer than to find that nothing matches. */
function matchesOf(sought: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.search(sought) < 0 ? [] : text.matchAll(sought);
}

export function secretsInText(text: string, context: TextContext): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (const named of NAMED) {
    for (const match of matchesOf(named, text)) {
      const name = match.groups!.name!;
      const variable = name.replace(/^(?:TF_VAR_|var\.)/, "");
      const isLikely =
        (name.startsWith("TF_VAR_") || isKeyName(name)) && looksRandom(match.groups!.value ?? match.groups!.bare ?? "");
      // In code that was parsed, an argument that happens to have a sensitive variable's name is something else.
      const isVariable =
        context.sensitiveNames.has(variable) &&
        (variable !== name ||
          match[0].startsWith("variable") ||
          (context.isCodeAt ? isInComment(text, match.index) : !isCommonWord(name)));
      if (isLikely || isVariable || isSecretName(name))
        spans.push(...valuesOf(match, `the value of ${name}`, text, context));
    }
  }
  for (const [what, unnamed] of UNNAMED)
    for (const match of matchesOf(unnamed, text)) spans.push(...valuesOf(match, what, text, context));
  for (const { 1: value = "", index } of matchesOf(/(?<=["'])([^\s"'\\]{8,64})(?=\\?["'])/g, text))
    if (looksLikePassword(value))
      spans.push({ value, what: "what looks like a password", start: index, end: index + value.length });
  // A span inside Base64 has no place of its own in the text. Once known, its secret is found there again.
  for (const { start, decoded } of base64TextsIn(text))
    for (const inner of secretsInText(decoded, { sensitiveNames: context.sensitiveNames }))
      spans.push({ value: inner.value, what: inner.what, start, end: start, spell: () => "" });
  return spans;
}

/** For comments and reports, where a key may stand with no name. */
export function looseKeysIn(text: string, offset: number = 0): SecretSpan[] {
  return [...text.matchAll(LOOSE_KEY)]
    .filter(
      ([key]) =>
        (key.match(/[a-z][A-Z]|[A-Z]\d|\d[A-Za-z]/g)?.length ?? 0) >= 6 && /[a-z]/.test(key) && /[A-Z]/.test(key),
    )
    .filter(([key]) => /[A-Za-z\d]{12}/.test(key) && !/[\da-f]{12}|[A-Z][a-z]{4,}[A-Z][a-z]{3}/.test(key))
    .map(({ 0: value, index }) => ({
      value,
      what: "what looks like a key",
      start: offset + index,
      end: offset + index + value.length,
    }));
}

/** The strings on a line, other than keys and the paths that functions are given. `offset` is where the line begins. */
export function quotedValuesIn(line: string, offset: number, what: string): SecretSpan[] {
  return [...line.matchAll(/"((?:[^"\\]|\\.)*)(?:"|$)/g)].flatMap(({ 0: quoted, 1: value = "", index }) => {
    const [before, after] = [
      line.slice(Math.max(0, index - 20), index),
      line.slice(index + quoted.length, index + quoted.length + 80),
    ];
    if (/^ *(?::|=(?!>))/.test(after) || /(?:file\w*\(|\w\[)$/.test(before)) return [];
    return literalParts(value, offset + index + 1).flatMap(([part, start]) =>
      mayBeSecret(part) ? [unescaped({ value: part, what, start, end: start + part.length }, '"')] : [],
    );
  });
}

/** For a file that is called like a secret: the value on each line, or the whole line where it has no name. */
export function settingsIn(text: string): SecretSpan[] {
  const LINE = /^[ \t]*(?:(?:export )?[\w.-]{1,40} ?= ?(?=[^=\n])|(?![#[]|-----))["']?(?<value>[^\n]*[^\s"'])/dgm;
  const isAlone = !text.trim().includes("\n");
  return [...text.matchAll(LINE)].flatMap((match) => {
    const [start, end] = match.indices!.groups!.value!;
    const value = text.slice(start, end);
    return mayBeSecret(value)
      ? [{ value, start, end, what: "a value in a file that is called like a secret", isPiece: !isAlone }]
      : [];
  });
}

/** The names of variables that a text declares sensitive, for one that could not be parsed. */
export function sensitiveVariablesIn(text: string): string[] {
  const declarations = text.split(/\bvariable +"?(?=[\w-]+"? *\{)/).slice(1);
  return declarations.flatMap((declaration) =>
    /\b(?:sensitive|ephemeral) *= *"?true/.test(declaration.split(/\n(?:output|resource) /)[0]!)
      ? [/[\w-]+/.exec(declaration)![0]]
      : [],
  );
}

function valuesOf(match: RegExpExecArray, what: string, text: string, context: TextContext): SecretSpan[] {
  const { value, bare, word, key, open } = match.groups!;
  const startOf = (group: string): number => match.indices!.groups![group]![0];
  const span = (found: string, start: number): SecretSpan[] =>
    mayBeSecret(found) ? [{ value: found, what, start, end: start + found.length }] : [];

  if (key !== undefined)
    return [...key.matchAll(/(?<!\\)[\w+/=]{16,}|(?<=\\n|\s)[\w+/]*=+/g)].flatMap((line) =>
      span(line[0], startOf("key") + line.index),
    );
  if (word !== undefined) return looksRandom(word) && !CODE.test(word) ? span(word, startOf("word")) : [];
  if (bare !== undefined) {
    const start = startOf("bare");
    const found = bareValue(
      bare,
      text.slice(match.index, start),
      text.slice(Math.max(0, match.index - 1), match.index),
    );
    return isCode(bare, start, text, context) ? [] : literalParts(found, start).flatMap(([part, at]) => span(part, at));
  }
  const start = startOf("value");
  if (open !== undefined && /^(?:Bearer|Basic) /.test(value!))
    return span(value!.replace(/^\w+ /, ""), start + value!.indexOf(" ") + 1);
  return literalParts(value!, start).flatMap(([part, at]) => span(part, at).map((found) => unescaped(found, open)));
}

/** In an address a value ends at `&`, and in a connection string at `;`. */
function bareValue(bare: string, lead: string, before: string): string {
  const end = /[?&]/.test(before) ? /[&#]/ : before === ";" || /;\w[\w ]*=|;$/.test(bare) ? /;/ : /[,)}\]]+$|\.$/;
  return lead.includes("\n") && bare.endsWith(":") ? "" : bare.split(end)[0]!;
}

function isCode(bare: string, start: number, text: string, { isCodeAt }: TextContext): boolean {
  if (isCodeAt?.(start) || (CODE.test(bare) && !/[^\w.[\]()*,;}-]/.test(bare.split("(")[0]!))) return true;
  if (!/^[a-z_]\w*[,;)}.]*$/i.test(bare) || looksRandom(bare)) return false;
  // A plain word may be a name in a program, or begin a sentence: "token: the one that CI uses".
  const name = /^\w+/.exec(bare)![0];
  const isInSentence =
    text[start - 1] === " " && /^ [a-z]/i.test(text.slice(start + bare.length, start + bare.length + 2));
  const nearby = text.slice(Math.max(0, start - 5000), start);
  return isInSentence || /[,)}]$/.test(bare) || nearby.includes(`${name} = `);
}

/** Without the interpolations, whose values stand elsewhere. Beside one, only what looks random is kept. */
function literalParts(value: string, start: number): [text: string, start: number][] {
  if (!/(?<![$%])[$%]\{/.test(value)) return [[value, start]];
  const blanked = value.replaceAll(/[$%]\{[^}]*\}?/g, (code) => "\0".repeat(code.length));
  return [...blanked.matchAll(/[^\0]+/g)]
    .filter(([part]) => looksRandom(part))
    .map((part) => [part[0], start + part.index]);
}

/** So that it is the same secret as in the places where it has no escapes. */
function unescaped(span: SecretSpan, quote: string | undefined): SecretSpan {
  if (quote !== '"' || !span.value.includes("\\")) return span;
  try {
    return {
      ...span,
      value: JSON.parse(`"${span.value}"`) as string,
      spell: (value) => JSON.stringify(value).slice(1, -1),
    };
  } catch {
    return span;
  }
}
