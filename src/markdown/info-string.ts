/** A fence's info string, cut at the word `whyplan`. */
export interface InfoString {
  /** What stands before the word: the language, and whatever the docs tool reads. */
  readonly forHost: string;
  readonly language: string;
  /** What follows the word. A bare word has no value. */
  readonly options: readonly { readonly name: string; readonly value?: string }[];
}

const TOKEN = /([^\s="']+)=(?:"([^"]*)"|'([^']*)'|(\S*))|\S+/g;

/** Line highlights (`{2,4}`) and tab labels (`[main.tf]`) belong to the docs tool wherever they stand. */
const FOR_HOST = /^(\{[\d,-]+\}|\[.*\])$/;

/** Undefined if the block is no example. MkDocs writes `{ .hcl .whyplan aws=3.55.0 }` for `hcl whyplan aws=3.55.0`. */
export function readInfoString(info: string): InfoString | undefined {
  const tokens = [...info.replace(/^\s*\{(.*)\}\s*$/, "$1").matchAll(TOKEN)];
  const word = tokens.findIndex(([token]) => token === "whyplan" || token === ".whyplan");
  if (word === -1) return undefined;
  const before = tokens.slice(0, word).map(([token]) => token.replace(/^\./, ""));
  const after = tokens.slice(word + 1);
  const forHost = [
    ...(word > 0 ? before : ["hcl"]),
    ...after.flatMap(([token]) => (FOR_HOST.test(token) ? token : [])),
  ];
  return {
    forHost: forHost.join(" "),
    language: /^[\w-]*/.exec(forHost[0]!)![0].toLowerCase(),
    options: after
      .filter(([token]) => !FOR_HOST.test(token))
      .map(([token, name, double, single, bare]) =>
        name ? { name, value: double ?? single ?? bare } : { name: token },
      ),
  };
}
