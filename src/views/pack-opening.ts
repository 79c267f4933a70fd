import { packJson, type Link, type Loader } from "../core/internal.ts";
import { openingOf } from "./opening.ts";

/** More would swamp the page that the iframe is pasted into. */
const MOST_CHARACTERS = 100_000;

/**
 * The link's opening, as text for an iframe to carry. It is made from the link alone, so it holds nothing that was
 * withheld. `build` is the entry script of the page that gives the same answers. Undefined if it is too long.
 */
export async function packOpening(link: Link, build: string, loader: Loader): Promise<string | undefined> {
  const packed = packJson({ build, opening: await openingOf(link, loader) });
  return packed.length > MOST_CHARACTERS ? undefined : packed;
}
