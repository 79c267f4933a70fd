import type { Files } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import type { Value } from "../values/index.ts";
import type { Libraries } from "./libraries.ts";

/** What functions can see of the world. One serves a whole simulation. */
export interface Host {
  readonly release: Release;
  readonly libraries: Libraries;
  /** What `file` and its relatives read, by path from the root module, which is the working directory. */
  readonly files: Files;
  /** A stand-in string for a file that the scenario lacks. Without one, reading that file is Terraform's error. */
  readonly missingFile?: (path: string) => Value | undefined;
}

/** The made-up absolute path of the root module: `path.cwd`, and what `abspath` builds on. */
export const WORKING_DIRECTORY = "/workspace";

/** The made-up home folder, which `pathexpand` gives for `~`. */
export const HOME = "/home/user";
