import type { Said } from "../inquiry.ts";

const RUN = String.raw`(?:(?:terraform|tofu|tf|pulumi) )?(?:runs?|plans?|appl(?:y|ies)|up\b|previews?|deploy(?:ment)?s?|executions?|refresh)`;
const CHANGING = String.raw`(?:show|want|tr[iy]|detect|report|re-?creat|updat|forc|replac|trigger|plan|chang|modif|mark|destroy|add|remov|propos|caus|result|turn|com|appear|get|being\b|diff|drift|dirty|generat|produc|think|see)`;

/** The ways in which people say that a change comes back after it was applied. */
const RECURS = new RegExp(
  [
    String.raw`\b(?:every|each|any|all) (?:(?:single|subsequent|following|new|next|further|other) )?${RUN}`,
    String.raw`\b(?:every|each) ?time\b(?! (?:I|we|you) (?:add|change|modify|remove|update|edit))|\bwhenever (?:I|we) (?:run|execute|do|plan|apply)`,
    String.raw`perpetual|perma-?(?:diff|drift)|(?:permanent|persistent|constant|endless|eternal|infinite|continuous|recurring|phantom|spurious)(?:ly)? ${CHANGING}`,
    String.raw`\b(?:always|keeps?(?: on)?|constantly|continu(?:al|ous)ly|continues to|repeatedly) (?:\w+ )?${CHANGING}`,
    String.raw`\b(?:false|unexpected|unnecessary|unwanted|shows?|causes?|reports?|state|plan|config(?:uration)?) (?:positive )?drift|\bdrifts\b`,
    String.raw`\bno (?:actual |real |code |config(?:uration)? )?changes? (?:(?:were|was|are|have been|has been) )?(?:made|introduced|to the (?:code|config))|nothing (?:has |was )?changed`,
    String.raw`over and over|again and again|\bforever\b|in a row|idempoten|never (?:converge|settle|go(?:es)? away)`,
    String.raw`\b(?:second|2nd|next|subsequent|following|consecutive|repeated|another) ${RUN}`,
    String.raw`(?<!known )(?<!only )(?<!result )(?<!object )\bafter (?:(?:an?|the|first|initial|successful|clean|fresh) )*(?:terraform |tofu )?apply(?!ing this change)`,
    String.raw`\b${RUN} (?:it )?again\b|\bre-?(?:run|appl|plan)`,
    String.raw`\bwithout (?:making |any |a )*(?:\w+ )?(?:chang|edit|touch|modif)|\b(?:even|despite|although|though)\b[^.\n]{0,40}\b(?:no|nothing|not|n't)\b[^.\n]{0,30}(?:chang|edit|modif)`,
  ].join("|"),
  "i",
);

/** Ways to say that nothing was edited. After an import or an upgrade, they are said of a first plan too. */
const UNEDITED = new RegExp(
  [
    String.raw`\b(?:expect\w*|should)\b[^.]{0,60}\b(?:no (?:\w+ )?(?:changes?|diffs?|differences?|updates?)|(?:empty|clean) plan)\b`,
    String.raw`\bshould(?: not|n't) (?:be )?(?:show|detect|report|see|want|trigger)\w* (?:\w+ ){0,2}(?:change|diff|update)`,
    String.raw`non-?empty plan|plan (?:is|was) not empty|\bchurn|\bflapp|\bflip-?flop|\bdrift(?:ing)?\b`,
    String.raw`\b(?:unchanged|same|identical) (?:config|code)|\b(?:config\w*|code) (?:is|was|remains) unchanged|\bstill (?:show|want|tr[iy]|detect|report)`,
    String.raw`\b(?:config\w*|code) (?:has|did)(?: not|n't) (?:been )?(?:chang|modif|touch)|(?:have|did)(?: not|n't) (?:chang|modif|touch)\w* anything|\bno changes? (?:in|to) (?:the |my |our )?(?:\w+ )?(?:code|config|file)`,
    String.raw`\b(?:always|constantly|repeatedly) (?:\w+ ){2,3}${CHANGING}|\b(?:perpetual|permanent|persistent|constant|continuous|endless) (?:[\w-]+ ){1,2}${CHANGING}`,
  ].join("|"),
  "i",
);

/** An import, or somebody's own change outside Terraform, accounts for a plan that follows no edit. */
const OTHER_OCCASION = /\bimport|\bmanual|\bby hand\b|\b(?:console|portal|UI)\b|\boutside\b/i;

const UPGRADED =
  /\b(?:upgrad|bump)\w*\b[^.\n]{0,60}(?:provider|\d\.\d)|provider\b[^.\n]{0,40}\b(?:upgrad|bump)|\b(?:updat|mov|switch|go)(?:ed|ing) (?:the )?(?:\w+ )?(?:provider |version )*(?:from|to) (?:version )?v?\d+\.\d+[^\n]{0,40}provider|\bupdat(?:ed|ing) (?:the |our )?(?:\w+ )?provider/i;

/** Lines of code and output, and what an issue template asks of everyone. */
const NOT_OWN_WORDS =
  /^\s*(?:[-+~] +)?[\w"./-]+ *[=:] .*[-=]> |^\s*(?:[-+~] +)?(?!depends_on\b)[\w"-]+ *= |^\s*# \(|^\s*[-*] \[[ xX]\]|will perform the following|to apply:|generate the following execution|^plan\. Resource actions|following plan may include|may (?:have )?affect(?:ed)? this plan/;

/** What a post's own words say about the plan beside them. */
export function saidIn(lines: readonly string[]): Said {
  const words = lines.filter((line) => !NOT_OWN_WORDS.test(line)).map((line) => line.slice(0, 2000));
  // What stands between fences is code or output, and "after apply" is common in both.
  const prose = words
    .join("\n")
    .replaceAll(
      /^ *```[^`\n]*\n[^]*?(?:^ *``` *$|$(?![^]))/gm,
      (fenced) => fenced.match(/^ *(?:#|\/\/) [^(\n].*/gm)?.join("\n") ?? "",
    )
    .replaceAll(/[`*"]/g, "");
  const upgraded = UPGRADED.test(prose);
  const recurs = RECURS.test(prose) || (UNEDITED.test(prose) && !upgraded && !OTHER_OCCASION.test(prose));
  return { text: words.join("\n"), recurs, upgraded };
}
