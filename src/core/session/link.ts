import { concatBytes } from "@noble/hashes/utils.js";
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

/** As JSON, deflated, in base64url. */
export function packJson(content: unknown): string {
  return base64urlnopad.encode(deflateSync(utf8Bytes(JSON.stringify(content)), { level: 9 }));
}

/**
 * The fragment, without `#`: `v1.DATA.CRC`, where DATA is the packed link. The checksum
 * comes last so that a cut link is noticed, and so that no link ends in a character that Markdown would leave out.
 */
export function encodeLink(link: Link): string {
  const data = packJson(link);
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
  try {
    const text = new LinkText();
    inflate(deflatedIn(fragment), text.take);
    return linkIn(text.whole());
  } catch (problem) {
    return refusalFor(problem);
  }
}

/** The same with an inflater of the caller's, such as a browser's, which gives the bytes a piece at a time. */
export async function decodeLinkWith(
  fragment: string,
  inflating: (deflated: Uint8Array, take: (piece: Uint8Array) => void) => Promise<void>,
): Promise<DecodedLink> {
  try {
    const text = new LinkText();
    await inflating(deflatedIn(fragment), text.take);
    return linkIn(text.whole());
  } catch (problem) {
    return refusalFor(problem);
  }
}

class BadLink extends Error {}

function deflatedIn(fragment: string): Uint8Array {
  // Mail and chat programs break long links across lines, and take the punctuation after one as part of it.
  const [, version, data = "", sum] =
    /^#?v(\d+)\.([\w-]*)(?:\.([\da-f]{8}))?/.exec(fragment.replaceAll(/\s|%0[AD]|%20/g, "")) ?? [];
  if (version === undefined)
    throw new BadLink("This link holds no whyplan scenario. It may have been cut or changed on its way.");
  if (Number(version) > VERSION)
    throw new BadLink("This link was made by a newer whyplan. Reload the page, or update whyplan.");
  if (sum !== checksum(data))
    throw new BadLink("This link is cut short or damaged. Ask for it again, or copy all of it.");
  return base64urlnopad.decode(data);
}

function linkIn(json: string): DecodedLink {
  const parsed = v.safeParse(LINK, JSON.parse(json), { abortEarly: true });
  if (parsed.success) return { ok: true, link: parsed.output };
  throw new BadLink(
    `This link is damaged: its ${v.getDotPath(parsed.issues[0]) ?? "content"} is missing or has the wrong form.`,
  );
}

function refusalFor(problem: unknown): DecodedLink {
  if (problem instanceof BadLink) return { ok: false, problem: problem.message };
  if (problem instanceof LimitExceeded) return { ok: false, problem: `This link is too large. ${problem.message}` };
  return { ok: false, problem: "This link is damaged: its content cannot be read." };
}

/** Gathers what is inflated, and stops a compression bomb at the limit. */
class LinkText {
  private readonly pieces: Uint8Array[] = [];
  private size = 0;

  readonly take = (piece: Uint8Array): void => {
    checkLimit("linkSize", (this.size += piece.length));
    this.pieces.push(piece);
  };

  whole(): string {
    return utf8Text(concatBytes(...this.pieces));
  }
}

/** A slice at a time, so that the limit is checked before much is made. */
function inflate(deflated: Uint8Array, take: (piece: Uint8Array) => void): void {
  const stream = new Inflate(take);
  const SLICE = 1024;
  for (let at = 0; at < deflated.length; at += SLICE)
    stream.push(deflated.subarray(at, at + SLICE), at + SLICE >= deflated.length);
}
