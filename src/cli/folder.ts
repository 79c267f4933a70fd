import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FolderEntry, ProjectFolder } from "../core/internal.ts";

/** What `stat` says of a path that leads nowhere: a missing file, a link that loops, or a name that no file can have. */
const NOWHERE = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The folder at `root` on the disk. What lies in neither it nor any of `alsoShared` is outside. */
export function diskFolder(root: string, alsoShared: readonly string[] = []): ProjectFolder {
  const realRoot = realpathSync(root);
  const shared = [realRoot, ...alsoShared.map((path) => realpathSync(path))];
  const locate = (path: string): string =>
    isAbsolute(path) ? path : /^~(?:\/|$)/.test(path) ? join(homedir(), path.slice(1)) : join(realRoot, path);

  return {
    async entry(path): Promise<FolderEntry | undefined> {
      try {
        const identity = realpathSync.native(locate(path));
        const stats = statSync(identity);
        if (!stats.isFile() && !stats.isDirectory()) return undefined;
        const isOutside = !shared.some((folder) => isWithin(identity, folder));
        return { kind: stats.isFile() ? "file" : "folder", size: stats.size, identity, isOutside };
      } catch (problem) {
        if (NOWHERE.has((problem as NodeJS.ErrnoException).code ?? "")) return undefined;
        throw problem;
      }
    },
    names: async (folder) => readdirSync(locate(folder)),
    bytes: async (path) => readFileSync(locate(path)),
    async digest(path, digest) {
      const hash = createHash(digest);
      await pipeline(createReadStream(locate(path)), hash);
      return hash.digest("hex");
    },
  };
}
