const WILDCARDS = new Map(Object.entries({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:" }));

/** A `fileset` pattern as a regular expression. `**` crosses folders only where it is a whole part of the path. */
export function globToPattern(glob: string): string {
  let openBraces = 0;
  return glob.replaceAll(/(?<=^|\/)\*\*(?:\/|$)|\[(?:\\.|[^[\]\\])+\]|\\.|[^\w/]/gsu, (token) => {
    if (token === "{") openBraces++;
    if (openBraces > 0 && token === ",") return "|";
    if (openBraces > 0 && token === "}") {
      openBraces--;
      return ")";
    }
    if (token.startsWith("[")) return token;
    return (
      WILDCARDS.get(token) ?? `\\x{${token.codePointAt(token.startsWith("\\") ? token.length - 1 : 0)!.toString(16)}}`
    );
  });
}
