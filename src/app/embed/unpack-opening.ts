import { base64urlnopad } from "@scure/base";
import * as v from "valibot";
import { OPENING } from "../../views/opening-shape.ts";
import type { Opening } from "../../views/opening.ts";

const PACKED = v.object({ build: v.string(), opening: OPENING });

/** Reads what `packOpening` wrote. Throws if it is damaged, or has a shape that this release does not draw. */
export async function unpackOpening(packed: string): Promise<{ readonly build: string; readonly opening: Opening }> {
  const deflated = new Blob([base64urlnopad.decode(packed) as BlobPart]);
  const json = new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate-raw")));
  return v.parse(PACKED, await json.json());
}
