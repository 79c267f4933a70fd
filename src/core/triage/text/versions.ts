import { withShortGaps } from "../../plans/text/index.ts";
import { compareVersions, normalVersion } from "../../releases/index.ts";
import { HARVESTED_PROVIDERS } from "../../schema/index.ts";
import type { VersionMention } from "../results.ts";
import { splitPosts, type PostText } from "./posts.ts";
import { checkReportSize } from "./size.ts";

/** The releases that a report names, Pulumi's included. One may lack its patch number, as in 0.12. */
export interface NamedVersions {
  terraform?: string;
  readonly providers: Map<string, string>;
  pulumiAws?: string;
  /** The report speaks of OpenTofu, with or without a release. */
  readonly isTofu: boolean;
  readonly mentions: readonly VersionMention[];
}

interface Mention extends VersionMention {
  /** A program's own output beats a form's field, which beats prose. */
  readonly weight: number;
}

const V = String.raw`v?(?<version>\d+\.\d+(?:\.\d+)?)(?![\d%]|\.\d)`;
const TOOL = String.raw`(?<tool>terraform|opentofu|tofu|tf)`;
const WELL_KNOWN = `${HARVESTED_PROVIDERS.join("|")}|helm|azuread|cloudflare|github|datadog|vault|archive|template`;
/** Stands for the names of providers, those that the report's resource types begin with included. */
const NAME = "(?<name>PROVIDERS)";
const BIG = String.raw`(?<name>aws|google|azurerm|kubernetes)`;
/** What may stand between a name and its number in a sentence. */
const GAP = String.raw`(?:[ \t:=*\x60"'(@-]|\b(?:cli|core|version|ver|is|was|at|to|on|now|of|release|binary|pinned|locked)\b){0,12}?`;
/** The same in a form, where the answer follows on a later line. */
const FIELD = String.raw`(?:\(s\))?(?:[:* ]{1,4}[A-Z][a-zA-Z ]{9,50}\?)?[\s:=*\x60|-]{1,20}(?:(?:shell|text|console|bash)\s+)?`;

const WORDINGS: readonly (readonly [weight: number, pattern: string])[] = [
  [3, String.raw`^[ \t\x60]{0,8}(?<tool>Terraform|OpenTofu) (?=v)${V}\S*$`],
  [3, String.raw`\bprovider(?:\.| [\w.]+/[\w-]+/| [\w-]+/)(?<name>[\w-]+):? (?=v)${V}`],
  [3, String.raw`(?:Install(?:ing|ed)|Using(?: previously-installed)?) (?:[\w.]+/)?[\w-]+/(?<name>[\w-]+) (?=v)${V}`],
  [3, String.raw`plugin for provider "(?<name>[\w-]+)" (?:\([\w/-]+\) |\()${V}`],
  [3, String.raw`terraform-provider-(?<name>[\w-]+?)_${V}`],
  [3, String.raw`provider "[\w.]+/[\w-]+/(?<name>[\w-]+)" \{\s+version += "${V}"`],
  [3, String.raw`(?<name>pulumi[-_/]aws)(?:["'\x60]?[ :=@^~"']{1,12})${V}`],
  [
    2,
    String.raw`${TOOL}(?: core| cli)?(?: \(and \w+ provider\)| and (?:\w+ )*provider)? versions?${FIELD}(?:terraform:? )?${V}`,
  ],
  [2, String.raw`^[\s*\x60|-]{0,8}(?:[\w-]+/|terraform-provider-)${NAME}${GAP}${V}`],
  [2, String.raw`(?:${NAME}(?: provider| plugin)|terraform-provider-(?<own>[\w-]+)) version${FIELD}${V}`],
  [1, String.raw`^ {0,8}${TOOL} {2,40}= ${V}`],
  [1, String.raw`(?<![\w/-])${TOOL}${GAP}${V}`],
  [1, String.raw`\b(?<tool>CLI)(?<!(?:aws|azure|az|gcloud|pulumi) CLI)${GAP}${V}`],
  [1, String.raw`(?:hashicorp/|provider[ .:-]{1,2}\x60?(?:[\w-]+/)?)${NAME}${GAP}${V}`],
  [1, String.raw`(?<![\w/@-])${NAME}\x60?[ -](?:provider|plugin)${GAP}${V}`],
  [1, String.raw`(?<![\w/@-])(?<!pulumi )${BIG}[ \t:=\x60(@]{1,4}(?:version |is )?${V}`],
  [0.5, String.raw`\b(?<bare>provider|plugin)${GAP}${V}`],
  [0.5, String.raw`\b(?<bare>provider) version(?:s| \w+)?${FIELD}${V}`],
  [0.5, String.raw`"(?<tool>terraform)_version": "${V}"`],
  [0.25, String.raw`(?<![\w./-])(?=v?0\.1[1-5]\.\d+ upgrade|(?<=upgrad\w{1,3} (?:to )?)v?0\.1[1-5]\b)${V}`],
  [0.5, String.raw`required_version += "=? ?${V}"`],
  [0.5, String.raw`source += "(?:[\w-]+\.[\w.]+/)?[\w-]+/(?<name>[\w-]+)"\s+version += "=? ?${V}"`],
];

type Patterns = readonly (readonly [weight: number, pattern: RegExp])[];

/** Words before a number that make it one the reporter has left, or has not reached. */
const NOT_IN_USE =
  /\b(?:from|ran|worked|works|fine|used to|previous(?:ly)?|before|until|latest version|fixed in|released in|expected in)\b(?:(?!\b(?:to|now|but|since)\b)[^.;\n]|\.\d){0,45}$/i;

/** Terraform's own errors speak of the releases in which something was otherwise. */
const HISTORY = /deprecated\s+in\s+Terraform\s+v?0\.1\d|Terraform\s+v?0\.1\d\s+and\s+earlier/g;

/** In "from Terraform 0.11.14 to 0.12.31", all but the name and the release now in use. */
const UPGRADE = /(?:\bfrom (?<what>(?:[a-z]+ ){0,3}))?\bv?\d{1,3}\.\d{1,3}(?:\.\d{1,3})? ?(?:to|->|→) ?(?=v?\d+\.\d)/gi;

function matchesIn(text: string, patterns: Patterns, usedProvider: string | undefined): Mention[] {
  return patterns.flatMap(([weight, pattern]) =>
    [...text.matchAll(pattern)].flatMap((match): Mention[] => {
      const { tool, own, name = own, bare, version: number = "" } = match.groups!;
      const of = name?.toLowerCase().replace(/^pulumi.aws$/, "pulumi-aws") ?? (bare ? usedProvider : "terraform");
      const version = normalVersion(number) && number;
      // Both tools are still at major version 0 or 1, so another number belongs to something else.
      if (!of || !version || (of === "terraform" && !/^[01]\./.test(version))) return [];
      const end = match.index + match[0].length;
      const past = weight < 2 && NOT_IN_USE.test(text.slice(Math.max(0, end - 90), end - number.length));
      const prefix = /tofu/i.test(tool ?? "") ? "tofu-" : "";
      const quote = match[0]
        .replaceAll(/[\s`*]+/g, " ")
        .trim()
        .slice(0, 120);
      return [{ of, version: prefix + version, quote, weight: past ? weight - 0.75 : weight }];
    }),
  );
}

const RESOURCE_PREFIX =
  /(?:resource "|(?:# |changes to )(?:module\.\S{1,200}\.)?(?=\w{1,100}\.\w)|\b(?=aws_|google_|azurerm_|kubernetes_)(?!\w{1,100} +=))([a-z\d]+)_[a-z]/g;
const OPENTOFU =
  /OpenTofu (?:cannot|will perform|used the|detected|planned|has compared|does not)|registry\.opentofu\.org|\btofu (?:plan|apply|init)\b/;

/** The releases that a scenario's `reported` text names, each with the words that it was read from. */
export function mentionsIn(reported: string): readonly VersionMention[] {
  checkReportSize(reported);
  return readVersions(splitPosts(withShortGaps(reported))).mentions;
}

/** The reporter's posts win, and others fill their gaps. Within a post, the surest mention wins, then the first. */
export function readVersions(posts: readonly PostText[]): NamedVersions {
  const texts = posts.map(({ lines }) => lines.join("\n").replaceAll(HISTORY, ""));
  const whole = texts.join("\n");
  const used = [...new Set(Array.from(whole.matchAll(RESOURCE_PREFIX), ([, prefix]) => prefix!))].slice(0, 20);
  const names = [WELL_KNOWN, ...used].join("|");
  const patterns = WORDINGS.map(
    ([weight, source]) => [weight, new RegExp(source.replace("PROVIDERS", names), "gim")] as const,
  );
  const isTofu = posts.some(({ byReporter }, index) => byReporter && OPENTOFU.test(texts[index]!));
  const found = new Map<string, VersionMention>();
  for (const [index, { byReporter, author = "a commenter" }] of posts.entries()) {
    const mentions = matchesIn(texts[index]!.replaceAll(UPGRADE, "$<what>"), patterns, used[0]);
    for (const { weight, ...mention } of mentions.toSorted((a, b) => b.weight - a.weight)) {
      const isPlain = mention.of === "terraform" && !mention.version.startsWith("tofu-");
      if (found.has(mention.of) || (isTofu && isPlain && !byReporter)) continue;
      // A form asks for the "Terraform version" whichever of the two tools is in use. OpenTofu began at 1.6.
      const meansTofu = isTofu && isPlain && weight < 3 && compareVersions(mention.version, "1.6") >= 0;
      found.set(mention.of, {
        ...mention,
        ...(meansTofu && { version: `tofu-${mention.version}` }),
        ...(!byReporter && { postedBy: author }),
      });
    }
  }
  const [terraform, pulumiAws] = [found.get("terraform"), found.get("pulumi-aws")];
  const all = [...found.values()].filter((mention) => mention !== terraform && mention !== pulumiAws);
  // `terraform -v` lists every provider of a project, and most have nothing to do with the report.
  const prefixes = new Set(whole.match(/(?<![\w-])[a-z\d-]+(?=_[a-z])/g));
  const concerned = all.filter(({ of }) => prefixes.has(of.replace(/-beta$/, "")));
  const providers = concerned.length > 0 ? concerned : all;
  return {
    terraform: terraform?.version,
    providers: new Map(providers.map(({ of, version }) => [of, version])),
    pulumiAws: pulumiAws?.version,
    isTofu,
    mentions: [terraform ?? [], pulumiAws ?? [], providers].flat(),
  };
}
