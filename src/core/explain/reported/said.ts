import type { Said } from "../inquiry.ts";

const RUN = String.raw`(?:(?:terraform|tofu|tf|pulumi) )?(?:runs?|plans?|appl(?:y|ies)|up\b|previews?|deploy(?:ment)?s?|executions?|refresh)`;
const CHANGING = String.raw`(?:show|want|tr[iy]|detect|report|re-?creat|updat|forc|replac|trigger|plan|chang|modif|mark|destroy|add|remov|propos|caus|result|turn|com|appear|get|being\b|diff|drift|dirty|generat|produc|think|see|say|suggest)`;

/** The ways in which people say that a change comes back after it was applied. */
const RECURS = new RegExp(
  [
    String.raw`\b(?:every|each|any|all) (?:(?:single|subsequent|following|new|next|further|other) )?${RUN}`,
    String.raw`\b(?:every|each) ?time\b(?! (?:I|we|you) (?:add|change|modify|remove|update|edit))|\bwhenever (?:I|we) (?:run|execute|do|plan|apply)`,
    String.raw`perpetual|perma-?(?:diff|drift)|(?:permanent|persistent|constant|endless|eternal|infinite|continuous|recurring|phantom|spurious)(?:ly)? ${CHANGING}`,
    String.raw`(?<!not |n't )\b(?:always|keeps?(?: on)?|constantly|consistently|sporadically|sometimes|randomly|continu(?:al|ous)ly|continues to|repeatedly) (?:\w+ )?${CHANGING}`,
    String.raw`\b(?:false|unexpected|unnecessary|unwanted|shows?|causes?|reports?|state|plan|config(?:uration)?) (?:positive )?drift|\bdrifts\b`,
    String.raw`\bno (?:actual |real |code |config(?:uration)? )?changes? (?:(?:were|was|are|have been|has been) )?(?:made|introduced|to the (?:code|config))|nothing (?:has |was )?changed`,
    String.raw`\b(?:when|with|though|if|despite) (?:there (?:are|is|were|was) )?no (?:\w+ )?(?:change|modif)|\b(?:immediately|right|straight|directly) after\b[^.\n]{0,30}(?:appl|creat)`,
    String.raw`\bsame (?:changes?|diffs?)\b[^.\n]{0,40}\bagain|over and over|again and again|\bforever\b|all the time|in a row|idempoten|never (?:converge|settle|go(?:es)? away)`,
    String.raw`\b(?:second|2nd|next|subsequent|following|consecutive|repeated|another) ${RUN}`,
    String.raw`(?<!known )(?<!only )(?<!result )(?<!object )\bafter (?:(?:an?|the|first|initial|successful|clean|fresh) )*(?:terraform |tofu )?apply(?!ing this change)`,
    String.raw`\b(?:${RUN}|running|applying|planning) (?:it |this )?again\b|\b(?:shows?|appears?|comes?) (?:\w+ ){0,3}again\b|\bre-?(?:run|appl|plan)`,
    String.raw`\bwithout (?:making |any |a )*(?:\w+ )?(?:chang|edit|touch|modif)|\b(?:even|despite|although|though)\b[^.\n]{0,40}\b(?:no|nothing|not|n't)\b[^.\n]{0,30}(?:chang|edit|modif)`,
  ].join("|"),
  "i",
);

/** Ways to say that nothing was edited. After an import or an upgrade, they are said of a first plan too. */
const UNEDITED = new RegExp(
  [
    String.raw`\b(?:expect\w*|should)\b[^.]{0,60}\b(?:no (?:\w+ )?(?:changes?|diffs?|differences?|updates?)|(?:empty|clean) plan)\b`,
    String.raw`\bshould(?: not|n't) (?:be )?(?:show|detect|report|see|want|trigger)\w* (?:\w+ ){0,2}(?:change|diff|update)`,
    String.raw`\bshould(?: not|n't) (?:appear|show(?: up)?|be (?:shown|marked|listed)) as (?:an? )?(?:change|diff|update|modif)|\b(?:false|phantom|spurious|unclean|dirty) (?:diff|plan|change)`,
    String.raw`\b(?:unrelated to|not related to|n't related to) (?:\w+ ){0,2}changes?\b`,
    String.raw`non-?empty plan|plan (?:is|was) not empty|\bchurn|\bflapp|\bflip-?flop|\bdrift(?:ing)?\b`,
    String.raw`\b(?:unchanged|same|identical) (?:config|code)|\b(?:config\w*|code) (?:is|was|remains) unchanged|\bstill (?:show|want|tr[iy]|detect|report)`,
    String.raw`\b(?:config\w*|code) (?:has|did)(?: not|n't) (?:been )?(?:chang|modif|touch)|(?:have|did|do)(?: not|n't) (?:(?:chang|modif|touch)\w* anything|ma[dk]e any change)|\bno changes? (?:in|to) (?:the |my |our )?(?:\w+ )?(?:code|config|file)`,
    String.raw`\b(?:always|constantly|repeatedly) (?:\w+ ){2,3}${CHANGING}|\b(?:perpetual|permanent|persistent|constant|continuous|endless) (?:[\w-]+ ){1,2}${CHANGING}`,
  ].join("|"),
  "i",
);

const VERSION = String.raw`(?:version |release |v)?\d+\.\d+`;
const UPGRADED = new RegExp(
  [
    String.raw`\b(?:upgrad|bump)\w*\b[^.\n]{0,60}(?:provider|version|module|\bv?\d+\.[\dx]|\bv\d)|(?:provider|module)\b[^.\n]{0,40}\b(?:upgrad|bump)|\bafter (?:the |an? )?upgrad`,
    String.raw`\b(?:updat|mov|switch|go|migrat)(?:e|ed|ing) (?:the |our )?(?:\w+ )?(?:provider |version )*(?:from|to) (?:the )?(?:provider )?${VERSION}\.\d|\bupdat(?:ed|ing) (?:the |our )?(?:\w+ )?provider`,
    String.raw`\b(?:with|in|on|using) (?:provider )?${VERSION}[.\d]*,? (?:[\w']+ ){0,3}(?:correctly|works|worked|fine)\b|\b(?:work(?:s|ed)|fine|(?:not|n't) (?:exist|happen|occur|present)) (?:\w+ )?(?:with|in|on) (?:provider )?${VERSION}`,
    String.raw`\bwith the new(?:est)? (?:provider|version|release)\b`,
    String.raw`\b(?:since|as of|starting (?:with|from|in)|introduced in|new in) (?:the )?(?:provider |[^.\n]{0,15}version \W{0,2})?${VERSION}|\bregression\b|\b(?:downgrad|roll(?:ing|ed)? ?back|revert(?:ing|ed)? to v?\d)`,
  ].join("|"),
  "i",
);
const IMPORTED = /\bimport(?:s|ed|ing)?\b(?![^\n]*(?:pulumi|from ["']))/i;
const BY_HAND = String.raw`(?:manually|by hand|out[ -]of[ -]band|outside (?:of )?(?:terraform|tf)|(?:in|via|through|from|using|on) (?:the )?(?:\w+ ){0,2}(?:console|portal|G?UI|dashboard|command line))`;
const DID = String.raw`(?:chang|edit|add|applying|delet|remov|updat|modif|set\b|enabl|disabl)`;
const OUTSIDE = new RegExp(
  String.raw`(?<!(?:can|could|not|n't|never|no|able to) (?:\w+ )?)\b(?:${DID}[^.\n]{0,50}\b${BY_HAND}|manual(?:ly)? ${DID})`,
  "i",
);
const EDIT =
  /(?<!(?:not|n't|never|without|no|any|to|keeps?|always|is|are) )\b(?:(?:I|we|you)(?:'ve| have| just| then| only| also)* (?:\w+ to )?(?:chang|updat|add|remov|renam|modif|edit|increas|decreas|switch|enabl|disabl|made|make)\w*|(?<=(?:^|[^\w ]|_\w{1,60}|\b(?:when|whenever|after|by|on|upon|while|if|and|or|but|then|that|of|from|since|tr(?:y|ied)|just|only|simply|even|manually|supports?|allow))\W{0,3})(?:chang|updat|add|remov|renam|modify|edit|increas|decreas|resiz|enabl|disabl|unsett)ing\b|(?:an?|any) (?:change|update) (?:to|of|in)\b|(?:using|setting) \S+ (?:rather than|instead of|in place of)\b)|(?:^\W*(?:\d\W+)?|\bthen )(?:change|update|add|remove|rename|modify|edit|increase)\b|\b(?:when|if|after) .{1,60} (?:is |are )?(?:changed|updated|added|removed|modified|changes)\b/i;
/** What follows these is the edit's effect, and names attributes that were not edited. */
const END_OF_CLAUSE =
  /\n|(?<=[a-z)][.?]) |, | (?=(?:causes?|forces?|results?|triggers?|leads?|makes?|will|shows?|because|but|terraform|the plan)\b)/i;
const INEFFECTIVE =
  /(?:\bnot|n't|\bnever) (?:actually |really |being |get |getting |be )*(?:applied|updated|removed|sent|persist\w*|saved|reflected|cleared|take effect)|\bno effect\b|\bsilently\b|\b(?:is|are) ignored\b/i;
const COMPLAINT =
  /\b(?:bug|issue|problem|wrong|unexpected\w*|expected|should(?:n't)?|why|however|even (?:though|if|when)|wants?|tr(?:ies|ying) to|forc\w+|re-?creat\w+|replac\w+|drift\w*|diffs?|unnecessar\w+|incorrect\w*|caus\w+|shows?|results? in)\b/i;

/** Lines of code and output, and what an issue template asks of everyone. */
const NOT_OWN_WORDS =
  /^\s*(?:[-+~] +)?[\w"./-]+ *[=:] .*[-=]> |^\s*(?:[-+~] +)?(?!depends_on\b)[\w"-]+ *= |^\s*# \(|^\s*[-*] \[[ xX]\]|will perform the following|indicated with the following|^\s*(?:[-+~]|-\/\+|\+\/-|<=) (?:create|update in|destroy|read)|^\s*Plan: \d|changes made outside of|changed outside of Terraform$|to apply:|generate the following execution|^plan\. Resource actions|following plan may include|may (?:have )?affect(?:ed)? this plan/;

/** What a post's own words say. `lines` are its lines, with those of plans made empty. */
export function saidIn(lines: readonly string[]): Said {
  const short = lines.map((line) => line.slice(0, 2000));
  // What stands between fences is code or output, and "after apply" is common in both.
  const prose = short
    .filter((line) => !NOT_OWN_WORDS.test(line))
    .join("\n")
    .replaceAll(
      /^ *```[^`\n]*\n[^]*?(?:^ *``` *$|$(?![^]))/gm,
      (fenced) => fenced.match(/^ *(?:#|\/\/) [^(\n].*/gm)?.join("\n") ?? "",
    )
    .replaceAll(/[`*"]/g, "");
  const code = short.join("\n");
  const headline = /\S.*/.exec(prose)?.[0] ?? "";
  const upgraded =
    UPGRADED.test(prose.replaceAll(/auto\w*[- _]?upgrad|upgrad\w+ automatic|minor_version_upgrad/gi, "")) ||
    /\b(?:in|with|after|from) v?\d+\.\d+\.\d+|^\W*v?\d+\.\d+\.\d+\b/.test(headline);
  const outside = OUTSIDE.test(prose);
  const comesBack = RECURS.test(prose) || /\balways\b/i.test(headline);
  const isAboutImport = IMPORTED.test(headline) || /\b(?:terraform|tofu) import\b|^ *import \{/m.test(code);
  const imported = isAboutImport || (IMPORTED.test(prose.replaceAll(/[^.?!\n]{1,200}\?/g, "")) && !comesBack);
  // An upgrade, an import or a change by hand accounts for a plan that follows no edit, once.
  const recurs = comesBack || (UNEDITED.test(prose) && !upgraded && !imported && !outside);
  const edits = prose.split(END_OF_CLAUSE).filter((sentence) => EDIT.test(sentence));
  return {
    headline,
    prose,
    thread: prose,
    code,
    complains: recurs || upgraded || imported || outside || /^# \S+ /.test(headline) || COMPLAINT.test(prose),
    recurs,
    upgraded,
    imported,
    outside,
    ineffective: INEFFECTIVE.test(prose),
    edits: edits.join("\n"),
  };
}

/** Whether words name an attribute or a type, with underscores, with spaces or in camel case. */
export function isNamedIn(words: string, name: string): boolean {
  const parts = name.replace(/s$/, "").match(/[a-z\d]+/gi);
  return (
    !!parts &&
    name.length < 100 &&
    new RegExp(String.raw`(?<![a-z\d_])${parts.join("[-_ ]?")}s?(?![a-z\d_])`, "i").test(words)
  );
}

/** Whether the complaint is that something is updated in place where it should be replaced. */
export function wantsReplacement({ headline, recurs }: Said): boolean {
  return (
    !recurs &&
    /(?:\b(?:does|did|is|are)(?: not|n't)|no longer|fails to|\bshould|^(?!.*(?:ould|allow|support)).*instead of) (?:(?:be|being|an?|trigger\w*|forc\w+|caus\w+|resource|the) )*(?:re-?creat|replac|force[sd]? ?(?:a )?new)/i.test(
      headline,
    )
  );
}

/** Whether the complaint is that a change made outside Terraform goes unseen. */
export function missesDrift({ headline }: Said): boolean {
  return (
    /\bdrift|\boutside\b|\bmanual|\bexternal|out[ -]of[ -]band/i.test(headline) &&
    /(?:\bnot|n't|\bnever|\bfails? to) (?:being |be )?(?:detect|notic|revert|pick(?:ed)? up)/i.test(headline)
  );
}

/** Whether the title complains that a plan prints a secret, or that it hides a value, and not of the change itself. */
export function secrecyComplaint({ headline, recurs }: Said): "printed" | "hidden" | undefined {
  if (recurs || !/sensitive|secret|password|credential|token/i.test(headline)) return undefined;
  if (
    /\b(?:hide|reveal|leak|expos|(?:plain|clear) ?text|in (?:the )?clear)|(?:should be|not|n't) (?:\w+ )?(?:mark|mask|hidd|redact|treated as sensitive)/i.test(
      headline,
    )
  )
    return "printed";
  return /\bas \W?sensitive|non-?sensitive|sensitive.*\b(?:not shown|hid(?:es?|den))/i.test(headline)
    ? "hidden"
    : undefined;
}

/** Whether what was upgraded is a module, and not a provider. */
export function isModuleUpgrade({ upgraded, headline, prose }: Said): boolean {
  const isNamed = (thing: string, words: string): boolean =>
    new RegExp(
      String.raw`\b(?:upgrad|bump|updat|migrat)\w*[^\n]{0,70}\b${thing}\b|\b${thing}\b[^\n]{0,20}\b(?:upgrad|bump)`,
      "i",
    ).test(words);
  return upgraded && (isNamed("module", headline) || (isNamed("module", prose) && !isNamed("provider", prose)));
}

/** Whether the words are an issue's, which is filed about a fault. A plan that is pasted with a question has no title. */
export function isIssue({ headline }: Said): boolean {
  return /^# \S+ /.test(headline);
}

export function isAboutOrdering(words: string): boolean {
  return /\b(?:re-?)?order(?:s|ed|ing)?\b(?<!in order)|\bshuffl|\bsort(?:ed|ing)?\b|\bswap/i.test(words);
}

/** Whether the complaint is about values that the plan shows as "(known after apply)". */
export function isAboutUnknownValues({ headline, prose }: Said): boolean {
  return /known after apply/i.test(prose) || /\bunknown\b|\bcomputed\b|\bnois[ey]/i.test(headline);
}
