import { concatBytes } from "@noble/hashes/utils.js";
import { baseName, cleanPath, relativePath, utf8Bytes } from "../../base/index.ts";
import { globToPattern } from "../../functions/formats/glob.ts";
import type { Host } from "../../functions/index.ts";
import { absolutePath, pathsIn, scenarioPath } from "../../functions/optional/reading.ts";
import { recorded } from "../../releases/index.ts";
import { valueToJson, type Value } from "../../values/index.ts";
import { get, itemsOf, textOf, textsOf } from "../access.ts";
import type { DataRead, Model } from "../model.ts";
import { bytesOfFile, checksumsOf } from "./files.ts";
import { zipper, type Member } from "./zip.ts";

/** Past these, an archive is not built: a folder of dependencies would take longer than all the rest of a plan. */
const MOST_FILES = 300;
const MOST_BYTES = 300_000;

/** A scenario does not hold the modes of files, so the usual ones are tried against the state: plain, and executable. */
const USUAL_MODES = [
  [0o644, 0o755],
  [0o644, 0o644],
  [0o664, 0o775],
  [0o664, 0o664],
  [0o666, 0o666],
  [0o755, 0o755],
  [0o777, 0o777],
] as const;

const byteOrder = (a: string, b: string): number => (a < b ? -1 : 1);

/** An exclusion is a glob, and one that matches a folder leaves out all that is in it. */
function excluder(globs: readonly string[]): (name: string) => boolean {
  const sources = globs.map((glob) => globToPattern(cleanPath(glob)).replaceAll("\\x{", "\\u{").replaceAll("[!", "[^"));
  const patterns = sources.flatMap((source) => {
    try {
      return new RegExp(`^(?:${source})(?:/|$)`, "u");
    } catch {
      return [];
    }
  });
  return (name) => patterns.some((pattern) => pattern.test(name));
}

/** The names of a folder's files, in the order in which Go walks it. */
function namesIn({ files }: Host, folder: string, excludes: readonly string[]): string[] {
  const isExcluded = excluder(excludes);
  const nameOf = (path: string): string => relativePath(absolutePath(folder), absolutePath(path));
  const matches = (path: string): boolean => !/^\.\.(\/|$)/.test(nameOf(path)) && !isExcluded(nameOf(path));
  const pattern = cleanPath(`${folder}/**`);
  files.onRequest?.({ wants: "names", path: scenarioPath(folder), written: folder, pattern, depth: Infinity, matches });
  const names = [...new Set(pathsIn(files))].filter(matches).map(nameOf);
  return names.sort((a, b) => byteOrder(a.replaceAll("/", "\0"), b.replaceAll("/", "\0")));
}

function writtenMembers(config: Value): Member[] {
  const single = get(config, "source_content").kind === "string";
  const pairs = single
    ? [[get(config, "source_content_filename"), get(config, "source_content")]]
    : itemsOf(get(config, "source")).map((source) => [get(source, "filename"), get(source, "content")]);
  const members = pairs.map(([name, content]) => ({ name: textOf(name!), bytes: utf8Bytes(textOf(content!)) }));
  return members.sort((a, b) => byteOrder(a.name, b.name));
}

/** Undefined if the scenario lacks any of them. Sources are often private, and the plan shows only their hash. */
function membersOnDisk(config: Value, host: Host): Member[] | undefined {
  const [file, folder] = [textOf(get(config, "source_file")), textOf(get(config, "source_dir"))];
  const names = file ? [baseName(file)] : namesIn(host, folder, textsOf(get(config, "excludes")));
  if (names.length === 0 || names.length > MOST_FILES) return undefined;
  const members = names.map((name) => ({ name, bytes: bytesOfFile(host, file || `${folder}/${name}`, true) }));
  return members.every((member): member is Member => member.bytes !== undefined) ? members : undefined;
}

function readArchive({ config, host, saved, work }: DataRead): Record<string, unknown> | undefined {
  const { address } = work.site;
  const assume = (text: string): void => work.assume({ id: `archive:${address}`, text });
  const onDisk = ["source_file", "source_dir"].some((name) => get(config, name).kind === "string");
  const members = onDisk ? host && membersOnDisk(config, host) : writtenMembers(config);
  if (!members) {
    assume(`The files of ${address} are not all here, or are over ${MOST_FILES}, so a change to them goes unseen.`);
    return undefined;
  }
  const size = members.reduce((sum, { bytes }) => sum + bytes.length, 0);
  work.budget.spend(size);
  if (textOf(get(config, "type")) !== "zip" || size > MOST_BYTES) {
    // A real archive is never empty, so a saved result with a size is one of Terraform's own.
    if (saved?.output_size && (onDisk || isAsSaved(config, saved))) {
      if (onDisk) assume(`${address} is not built here, so a change to its files goes unseen.`);
      return undefined;
    }
    assume(`${address} is not built here. Its checksums change when its contents do, but are not the real ones.`);
    const contents = concatBytes(
      ...members.flatMap(({ name, bytes }) => [utf8Bytes(`${name} ${bytes.length} `), bytes]),
    );
    return { output_size: 0, ...checksumsOf(contents, "output", "sha") };
  }

  work.budget.spend(size * 8);
  const zip = zipper(members, work);
  const results = (modeOf: (member: Member) => number | undefined): Record<string, unknown> => {
    const bytes = zip(modeOf);
    return { output_size: bytes.length, ...checksumsOf(bytes, "output", "sha") };
  };
  const given = textOf(get(config, "output_file_mode"));
  if (!onDisk || given) return results(() => (onDisk ? Number(given.replace(/^0(?=\d)/, "0o")) : undefined));
  const withModes = ([plain, script]: readonly [number, number]): Record<string, unknown> =>
    results(({ bytes }) => (bytes[0] === 0x23 && bytes[1] === 0x21 ? script : plain));
  const unchanged = saved && USUAL_MODES.find((modes) => withModes(modes).id === saved.output_sha);
  if (!unchanged)
    assume(`The files of ${address} are taken to have mode 0644, and scripts 0755. Other modes give other checksums.`);
  return withModes(unchanged ?? USUAL_MODES[0]);
}

function isAsSaved(config: Value, saved: Readonly<Record<string, unknown>>): boolean {
  return ["source", "source_content", "source_content_filename", "type"].every(
    (name) => JSON.stringify(JSON.parse(valueToJson(get(config, name)))) === JSON.stringify(saved[name] ?? null),
  );
}

export const MODEL: Model = {
  entries: [{ types: ["data.archive_file"], evidence: recorded("archive 2.8.0"), read: readArchive }],
};
