import type { Files } from "../base/index.ts";
import { providerName, withoutPublicHost, Release } from "../releases/index.ts";
import { literalText } from "./constants.ts";
import { layout, readBody } from "./content.ts";
import { Loading } from "./loading.ts";

const LOCK_FILE = ".terraform.lock.hcl";
const LOCKS = layout({}, { provider: { labels: ["source_addr"] }, module: { labels: ["path"] } });
const LOCK = layout({ version: { required: true }, constraints: {}, hashes: {} });

/** The release of each provider in the dependency lock file, by full source address. Its mistakes go to `loading`. */
export function readLockFile(loading: Loading): Map<string, string> {
  const locks = new Map<string, string>();
  if (!loading.files.has(LOCK_FILE)) return locks;
  const { tree, diagnostics } = loading.parsed(LOCK_FILE);
  loading.add(diagnostics);
  for (const { labels, headerRange, body } of readBody(loading, tree, LOCKS).blocksOf("provider")) {
    const address = labels[0]!;
    if (!/^[^/A-Z]+\/[^/A-Z]+\/[^/A-Z]+$/.test(address)) {
      const detail = "A lock names its provider in full and in lower case, as in registry.terraform.io/hashicorp/aws.";
      loading.error("Non-normalized provider source address", detail, headerRange);
      continue;
    }
    const written = readBody(loading, body, LOCK).value("version");
    const version = written && literalText(written);
    if (locks.has(address)) {
      const detail = `${address} is locked twice, as happens after a merge. Keep one of the blocks.`;
      loading.error("Duplicate provider lock", detail, headerRange);
    } else if (version && /^\d+\.\d+\.\d+(?:[-+].+)?$/.test(version)) locks.set(address, version);
    else if (written)
      loading.error("Invalid provider version number", "A lock names one exact release, such as 3.9.0.", written.range);
  }
  return locks;
}

/**
 * The locked releases by provider name. `sources` has the addresses as the configuration writes them. Terraform and
 * OpenTofu each have their own entries; a provider with an entry of the other tool alone was last used at that release.
 */
export function lockedVersions(
  files: Files,
  release: Release = new Release(),
  sources: readonly string[] = [],
): Map<string, string> {
  const locks = readLockFile(new Loading(files, release));
  const versions = new Map<string, string>();
  for (const source of [...[...locks.keys()].map(withoutPublicHost), ...sources]) {
    const plain = withoutPublicHost(source);
    const version =
      locks.get(release.qualifiedSource(source)) ?? [...locks].find(([key]) => withoutPublicHost(key) === plain)?.[1];
    if (version) versions.set(providerName(plain), version);
  }
  return versions;
}
