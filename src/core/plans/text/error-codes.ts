import type { Operands } from "../../base/index.ts";
import { ACCESS_WORDINGS } from "./access-errors.ts";
import { CALL_WORDINGS } from "./call-errors.ts";
import { INSTANCE_WORDINGS } from "./instance-errors.ts";
import { legacyProblem } from "./legacy-errors.ts";
import { PROTOCOL_WORDINGS } from "./protocol-errors.ts";
import { providerProblem } from "./provider-errors.ts";
import { SCHEMA_WORDINGS } from "./schema-errors.ts";
import { SETUP_WORDINGS } from "./setup-errors.ts";
import { TYPE_WORDINGS } from "./type-errors.ts";
import type { Decoded, Wording } from "./wording.ts";

// From the words of Terraform's errors, in every release that has them, to the codes that the simulator gives.

const WORDINGS: readonly Wording[] = [
  ...PROTOCOL_WORDINGS,
  ...ACCESS_WORDINGS,
  ...TYPE_WORDINGS,
  ...CALL_WORDINGS,
  ...INSTANCE_WORDINGS,
  ...SCHEMA_WORDINGS,
  ...SETUP_WORDINGS,
];

/** Finds a title that has a code. */
export const KNOWN_TITLE: RegExp = new RegExp(WORDINGS.map(({ titles }) => titles).join("|"));
const BY_TITLE = WORDINGS.map(({ titles, decode }) => [new RegExp(`^(?:${titles})`), decode] as const);
const SENTENCES = WORDINGS.flatMap(({ untitled }) => (untitled ? [untitled] : []));

/**
 * What an error means, unless it is unknown here or too little of it is shown. `isOfResource`: Terraform printed it for
 * a resource or a provider block, as it does with a provider's errors.
 */
export function problemOf(title: string, detail: string, shown: Operands, isOfResource: boolean): Decoded | undefined {
  const decode = BY_TITLE.find(([titles]) => titles.test(title))?.[1];
  const own = decode?.(detail, shown, title) ?? legacyProblem(`${title}${decode ? ` ${detail}` : ""}`, detail, shown);
  return own ?? (decode ? undefined : providerProblem(title, detail, shown, isOfResource));
}

/** The title of the error whose text begins in `line`, and may have been wrapped into `next`. */
export function titleOfSentence(line: string, next: string): string | undefined {
  const text = `${line} ${next.trimStart()}`;
  return SENTENCES.find(([sentence]) => (sentence.exec(text)?.index ?? Infinity) < line.length)?.[1];
}
