import type { ParsedFiles } from "./parsed-files.ts";
import type { Range } from "./range.ts";

export type Digest = "md5" | "sha1" | "sha256" | "sha512";

/**
 * What is known of a file whose text a scenario does not hold, because it is not text or because nothing reads it.
 * Digests are hexadecimal. With no key at all, it says only that the file exists.
 */
export interface FileFacts extends Readonly<Partial<Record<Digest, string>>> {
  readonly base64?: string;
  /** A function asked for its text, and it is not UTF-8. */
  readonly notText?: boolean;
}

/** What a function asks of the folder. Each `path` is the name under which a scenario would hold the file. */
export type FileRequest = ReadRequest | ListRequest;

export interface ReadRequest {
  readonly wants: "text" | "base64" | "presence" | Digest;
  readonly path: string;
  /** The path as the function was given it, which may be absolute or begin with `~`. */
  readonly written: string;
  /** The plan needs the file, but it is not to be shared: a source in an archive, or a file that is marked sensitive. */
  readonly keepLocal?: boolean | undefined;
  /** The call. */
  readonly range?: Range;
}

export interface ListRequest {
  readonly wants: "names";
  /** The folder that holds all matches. */
  readonly path: string;
  readonly written: string;
  readonly pattern: string;
  /** How many levels below the folder a match can be. */
  readonly depth: number;
  readonly matches: (path: string) => boolean;
}

/** The texts that ranges point into, by path from the root module and with forward slashes. */
export interface Files extends ReadonlyMap<string, string> {
  /** Those that were saved with other line ends or a byte order mark, as they were saved. */
  readonly saved?: ReadonlyMap<string, string>;
  readonly facts?: ReadonlyMap<string, FileFacts>;
  /** Hears each request of a function, whether or not the file is there. */
  readonly onRequest?: (request: FileRequest) => void;
  readonly parsed?: ParsedFiles;
}

/** What `parse` makes of one file or several, or without a `path` of all. `as` tells it from other ways to read them. */
export function parsedOnce<Result>(
  files: Files,
  path: string | readonly string[] | undefined,
  as: string,
  parse: () => Result,
): Result {
  if (!files.parsed) return parse();
  const paths = path === undefined ? [...files.keys()] : [path].flat();
  const texts = paths.flatMap((one) => [one, savedText(files, one) ?? ""]);
  return files.parsed.get(`${as} ${String(path)}`, texts, parse);
}

/** A file's text as Terraform would find it on the disk. */
export function savedText(files: Files, path: string): string | undefined {
  return files.saved?.get(path) ?? files.get(path);
}
