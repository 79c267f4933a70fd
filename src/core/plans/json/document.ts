import { checkLimit, cleanText } from "../../base/index.ts";
import { parseJson } from "../../values/index.ts";
import { objectIn, type JsonObject } from "./loose.ts";

/** The text is no plan that can be read. The message says why, and quotes none of it. */
export class UnreadablePlan extends Error {
  override readonly name = "UnreadablePlan";
}

export const HOW_TO_MAKE = 'Run "terraform plan -out=saved", and give all that "terraform show -json saved" prints.';

/** The line that a wrapper script or a CI log has printed among its own. */
const AMONG_OTHER_LINES = /\{\s*"format_version"\s*:.*/;

/** Whether the text is meant as JSON, whole or not, as opposed to a printed plan. */
export function looksLikeJson(text: string): boolean {
  return /^\uFEFF?\s*\{/.test(text) || AMONG_OTHER_LINES.test(text.slice(0, 4096));
}

export function planDocument(given: string): JsonObject {
  checkLimit("realPlanSize", given.length);
  const text = cleanText(given).trim();
  if (/^\{\s*"@level"/.test(text))
    throw new UnreadablePlan(`This is the log of "terraform plan -json", which holds no values. ${HOW_TO_MAKE}`);
  const json = objectIn(parsed(text));
  const { format_version: format } = json;
  if (typeof json.version === "number" || (format !== undefined && "values" in json))
    throw new UnreadablePlan(`This JSON is a state, not a plan. ${HOW_TO_MAKE}`);
  if (!("resource_changes" in json || "planned_values" in json))
    throw new UnreadablePlan(
      `This JSON has neither "resource_changes" nor "planned_values", so it is no plan. ${HOW_TO_MAKE}`,
    );
  if (typeof format === "string" && /^(?:[2-9]|\d\d)/.test(format))
    throw new UnreadablePlan(
      `This plan has format version ${Number.parseInt(format)}, and whyplan reads versions 0 and 1.`,
    );
  return json;
}

function parsed(text: string): unknown {
  let position: string | undefined;
  const line = AMONG_OTHER_LINES.exec(text)?.[0] ?? text;
  for (const candidate of new Set([text, line])) {
    try {
      return parseJson(candidate);
    } catch (problem) {
      if (!(problem instanceof SyntaxError)) throw problem;
      position ??=
        /position (\d+)/.exec(problem.message)?.[1] ?? (/end of/.test(problem.message) ? `${text.length}` : undefined);
    }
  }
  const size = text.length.toLocaleString("en-US");
  const isCut = position === undefined ? !text.endsWith("}") : Number(position) >= text.length;
  const where = position === undefined ? "" : ` at character ${Number(position).toLocaleString("en-US")} of ${size}`;
  throw new UnreadablePlan(
    isCut
      ? `The plan's JSON is cut off after ${size} characters. ${HOW_TO_MAKE}`
      : `The plan is not valid JSON: it is damaged${where}. ${HOW_TO_MAKE}`,
  );
}
