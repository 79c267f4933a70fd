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

/** The folder that holds all matches of a pattern, and how many levels below it they can be. */
export function reachOf(glob: string): { top: string; depth: number } {
  const parts = glob.split("/");
  const firstWild = parts.findIndex((part, index) => /[*?[{\\]/.test(part) || index === parts.length - 1);
  const top = parts.slice(0, firstWild).join("/") || (glob.startsWith("/") ? "/" : ".");
  return { top, depth: glob.includes("**") ? Infinity : parts.length - firstWild };
}
