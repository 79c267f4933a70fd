import { recorded } from "../../releases/index.ts";
import { entriesIn, isWhollyKnown, mapValue, sameValue, STRING, stringValue, type Value } from "../../values/index.ts";
import { get, isZero, pairsOf, textOf, textsOf } from "../access.ts";
import type { ResourceDiff, TypeRules, Exchange, Setup } from "../model.ts";
import { fromProvider } from "../setting.ts";

function defaultTags({ config }: Setup): Value {
  return get(config, "default_tags", 0, "tags");
}

function isIgnored({ config }: Setup, key: string): boolean {
  const ignore = get(config, "ignore_tags", 0);
  return (
    textsOf(get(ignore, "keys")).includes(key) ||
    textsOf(get(ignore, "key_prefixes")).some((prefix) => key.startsWith(prefix))
  );
}

/** The provider's default tags under the resource's own, without those that it is told to ignore. */
function allTags(setup: Setup, tags: Value): Value {
  const merged = new Map<string, Value>();
  const ignores = !isZero(get(setup.config, "ignore_tags"));
  const add = (tag: Value, key: string): void => {
    if (tag.kind === "null" || (ignores && isIgnored(setup, key))) return;
    merged.set(key, tag.kind === "string" ? tag : stringValue(""));
  };
  entriesIn(defaultTags(setup))?.forEach(add);
  entriesIn(tags)?.forEach(add);
  return mapValue(merged, STRING);
}

function hasBlank(tags: Value): boolean {
  return pairsOf(tags).some(([, tag]) => isZero(tag));
}

function setAll(diff: ResourceDiff, all: Value): void {
  diff.set("tags_all", fromProvider(all, diff.work.site.address));
}

function isTagged(diff: ResourceDiff): boolean {
  return diff.has("tags_all") && diff.after("tags").type.kind === "map";
}

/** Unknown tags read as none here, so the plan promises the default tags alone. */
function planEarlyTags(diff: ResourceDiff): void {
  if (!isTagged(diff)) return;
  const [tags, defaults] = [diff.after("tags"), defaultTags(diff.setup)];
  if (diff.schema.sdk === "legacy" && !isZero(defaults) && isWhollyKnown(tags) && sameValue(defaults, tags)) {
    diff.fail(
      '"tags" are identical to those in the "default_tags" configuration block of the provider: please de-duplicate and try again',
    );
  }
  const all = allTags(diff.setup, tags);
  if (!isZero(all)) setAll(diff, all);
  else if (!isZero(diff.before("tags_all")) || diff.changed("tags_all")) diff.setUnknown("tags_all");
}

/** The SDK cannot set an empty string in a computed map, so a blank tag leaves all of them unknown. */
function planTags(diff: ResourceDiff): void {
  if (!isTagged(diff)) return;
  const tags = diff.after("tags");
  if (!isWhollyKnown(tags)) return diff.setUnknown("tags_all");
  const all = allTags(diff.setup, tags);
  if (diff.schema.sdk === "framework") return setAll(diff, all);
  if (diff.changed("tags")) return hasBlank(tags) && hasBlank(all) ? diff.setUnknown("tags_all") : setAll(diff, all);
  if (isZero(all)) return;
  if (!hasBlank(all)) setAll(diff, all);
  else if (!sameValue(all, diff.after("tags_all"))) diff.setUnknown("tags_all");
}

export function plainTags(tags: Value): Record<string, string> {
  return Object.fromEntries(pairsOf(tags).map(([key, tag]) => [key, textOf(tag)]));
}

function answerTags(exchange: Exchange): void {
  if (exchange.sent("tags_all").kind === "null") return;
  exchange.fill({ tags_all: plainTags(allTags(exchange.setup, exchange.sent("tags"))) });
}

/** A tag that is also a default tag is read back as the provider's, so the resource's own is missing on every plan. */
function answerEarlyTags(exchange: Exchange): void {
  answerTags(exchange);
  if (exchange.sent("tags_all").kind === "null") return;
  const tags = pairsOf(exchange.sent("tags"));
  const own = tags.filter(([key, tag]) => !sameValue(tag, get(defaultTags(exchange.setup), key)));
  if (own.length === tags.length) return;
  const text = "When it reads the tags back, the provider removes those that equal one of its default_tags.";
  exchange.answer("tags", plainTags(mapValue(own, STRING)), { effect: "rewritten", text, fixedIn: "5.0.0" });
}

export const TAGS: readonly TypeRules[] = [
  {
    types: ["*"],
    until: "5.0.0",
    evidence: recorded("aws 3.55.0"),
    customizeDiff: planEarlyTags,
    computes: ["tags_all"],
    apply: answerEarlyTags,
  },
  {
    types: ["*"],
    from: "5.0.0",
    evidence: recorded("aws 6.46.0"),
    customizeDiff: planTags,
    computes: ["tags_all"],
    apply: answerTags,
  },
  {
    types: ["data.aws_default_tags"],
    evidence: recorded("aws 3.55.0 and 6.46.0"),
    read: ({ setup }) => ({ id: "aws", tags: plainTags(allTags(setup, mapValue([], STRING))) }),
  },
];
