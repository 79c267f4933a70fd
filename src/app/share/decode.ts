// Loaded only for a visit with a link, and bundled by itself: see vite.config.ts.
import { decodeLinkWith, type DecodedLink } from "../../core/light.ts";

/** The browser's inflater spares an embed the weight of the core's. */
export function decodeLink(fragment: string): Promise<DecodedLink> {
  return decodeLinkWith(fragment, (deflated, write) =>
    new Blob([deflated as BlobPart])
      .stream()
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .pipeTo(new WritableStream({ write })),
  );
}
