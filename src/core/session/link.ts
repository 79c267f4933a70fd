import { base64urlnopad } from "@scure/base";
import CRC32 from "crc-32";
import { deflateSync, Inflate } from "fflate";
import * as v from "valibot";
import { checkLimit, LimitExceeded, utf8Bytes, utf8Text } from "../base/index.ts";
import type { StepName } from "./result.ts";
import { SCENARIO } from "./scenario-shape.ts";
import type { Scenario } from "./scenario.ts";

/** A step, and for the story of a plan's line, which line of the object at `address` that is. */
export interface LinkStep extends StepName {
  readonly line?: { readonly plan: "plan" | "next" | "apply"; readonly address: string; readonly index: number };
}

/** What a permalink or an embed holds. */
export interface Link {
  readonly scenario: Scenario;
  /** Without one, the link opens on its first finding. */
  readonly step?: LinkStep;
  /** The tab of the output that is open, if not the plan. */
  readonly view?: string;
  readonly title?: string;
  readonly note?: string;
}

export type DecodedLink = { readonly ok: true; readonly link: Link } | { readonly ok: false; readonly problem: string };

const VERSION = 1;

const LINK: v.GenericSchema<Link> = v.object({
  scenario: SCENARIO,
  step: v.optional(
    v.object({
      kind: v.string(),
      address: v.string(),
      attribute: v.string(),
      step: v.optional(v.string()),
      line: v.optional(
        v.object({ plan: v.picklist(["plan", "next", "apply"]), address: v.string(), index: v.number() }),
      ),
    }),
  ),
  view: v.optional(v.string()),
  title: v.optional(v.string()),
  note: v.optional(v.string()),
});

function checksum(data: string): string {
  return (CRC32.bstr(data) >>> 0).toString(16).padStart(8, "0");
}

/**
 * The fragment, without `#`: `v1.DATA.CRC`, where DATA is the link as JSON, deflated, in base64url. The checksum
 * comes last so that a cut link is noticed, and so that no link ends in a character that Markdown would leave out.
 */
export function encodeLink(link: Link): string {
  const data = base64urlnopad.encode(deflateSync(utf8Bytes(JSON.stringify(link)), { level: 9 }));
  return `v${VERSION}.${data}.${checksum(data)}`;
}

/** A link past the limit can be made, and nobody can open it. */
export function checkLinkSize(link: Link): void {
  checkLimit("linkSize", utf8Bytes(JSON.stringify(link)).length);
}

export function linkUrl(base: string, link: Link): string {
  return `${base.replace(/#.*/s, "")}#${encodeLink(link)}`;
}

/** Takes the fragment with or without its `#`. Never throws. */
export function decodeLink(fragment: string): DecodedLink {
  const refuse = (problem: string): DecodedLink => ({ ok: false, problem });
  // Mail and chat programs break long links across lines, and take the punctuation after one as part of it.
  const [, version, data = "", sum] =
    /^#?v(\d+)\.([\w-]*)(?:\.([\da-f]{8}))?/.exec(fragment.replaceAll(/\s|%0[AD]|%20/g, "")) ?? [];
  if (version === undefined)
    return refuse("This link holds no whyplan scenario. It may have been cut or changed on its way.");
  if (Number(version) > VERSION)
    return refuse("This link was made by a newer whyplan. Reload the page, or update whyplan.");
  if (sum !== checksum(data)) return refuse("This link is cut short or damaged. Ask for it again, or copy all of it.");
  try {
    const parsed = v.safeParse(LINK, JSON.parse(inflate(base64urlnopad.decode(data))), { abortEarly: true });
    if (parsed.success) return { ok: true, link: parsed.output };
    return refuse(
      `This link is damaged: its ${v.getDotPath(parsed.issues[0]) ?? "content"} is missing or has the wrong form.`,
    );
  } catch (problem) {
    return refuse(
      problem instanceof LimitExceeded
        ? `This link is too large. ${problem.message}`
        : "This link is damaged: its content cannot be read.",
    );
  }
}

/** A slice at a time, so that a compression bomb is stopped at the limit. */
function inflate(deflated: Uint8Array): string {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate((chunk) => {
    checkLimit("linkSize", (size += chunk.length));
    chunks.push(chunk);
  });
  const SLICE = 1024;
  for (let at = 0; at < deflated.length; at += SLICE)
    stream.push(deflated.subarray(at, at + SLICE), at + SLICE >= deflated.length);
  const whole = new Uint8Array(size);
  for (const chunk of chunks.toReversed()) whole.set(chunk, (size -= chunk.length));
  return utf8Text(whole);
}
