import { parseJson } from "../../values/index.ts";

export interface EmbeddedJson {
  readonly start: number;
  readonly text: string;
  /** Undefined if it is cut or damaged. */
  readonly document?: unknown;
}

/** How a state or a plan begins, or a resource that was copied out of one. */
const OPENING =
  /\{\s*"(?:format_version|terraform_version|version"\s*:\s*[1-4]\b|mode"|module"|address"|schema_version|index_key|attributes"|outputs"|resources"|resource_changes)/g;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}]|\n\s*(?:```|~~~)|$/g;

/** The JSON of Terraform's that stands among other text, as in a report or a log. */
export function embeddedJson(text: string): EmbeddedJson[] {
  const found: EmbeddedJson[] = [];
  const [opening, tokens] = [new RegExp(OPENING), new RegExp(TOKEN)];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    tokens.lastIndex = match.index;
    for (let depth = 0; ;) {
      const [token] = tokens.exec(text)!;
      depth += token === "{" ? 1 : token === "}" ? -1 : 0;
      if (depth === 0 || !/^["{}]/.test(token)) break;
    }
    const json = text.slice(match.index, (opening.lastIndex = tokens.lastIndex));
    found.push({ start: match.index, text: json, document: parsedJson(json) });
  }
  return found;
}

/** Undefined for what is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}
