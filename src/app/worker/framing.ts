import type { Link } from "../../core/internal.ts";
import { packOpening } from "../../views/pack-opening.ts";
import { loader } from "./loader.ts";

export function packedOpening(link: Link, build: string): Promise<string | undefined> {
  return packOpening(link, build, loader);
}
