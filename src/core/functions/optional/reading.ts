import { cleanPath, goQuote, relativePath, savedText, type Files, type ReadRequest } from "../../base/index.ts";
import { STRING, stringValue, withMarks, type StringValue } from "../../values/index.ts";
import { builtin, param, refuse, type Builtin, type Caller } from "../builtin.ts";
import { HOME, WORKING_DIRECTORY } from "../host.ts";

export function absolutePath(path: string): string {
  return cleanPath(path.startsWith("/") ? path : `${WORKING_DIRECTORY}/${path}`);
}

/** The name under which the scenario would hold a file. */
export function scenarioPath(path: string): string {
  if (path.startsWith(`${HOME}/`)) return cleanPath(`~${path.slice(HOME.length)}`);
  return path.startsWith("/") ? relativePath(WORKING_DIRECTORY, cleanPath(path)) : cleanPath(path);
}

/** Every file that is known to exist. */
export function pathsIn(files: Files): string[] {
  return [...files.keys(), ...(files.facts?.keys() ?? [])];
}

/** Tells whoever is gathering the files what this call needs, and gives the file's name in the scenario. */
export function request(wants: ReadRequest["wants"], written: string, { host, origin }: Caller): string {
  const path = scenarioPath(written);
  host.files.onRequest?.({ wants, path, written, range: origin.range });
  return path;
}

/** A file's text, or the stand-in for it. `blame` is the argument that an error points at, if any. */
export function readText(
  name: string,
  written: string,
  { host, work }: Caller,
  blame?: number,
): Pick<StringValue, "value" | "marks"> {
  const text = savedText(host.files, name);
  if (text !== undefined) {
    work.budget.spend(text.length >> 3);
    return { value: text };
  }
  const culprit = host.release.does("blamesFileArgument") ? blame : undefined;
  if (host.files.facts?.get(name)?.notText)
    return refuse(`${goQuote(written)} is not UTF-8 text; filebase64 and the file hashes take any bytes`);
  const standIn = host.missingFile?.(written.startsWith("/") ? written : name);
  return standIn?.kind === "string"
    ? standIn
    : refuse(`there is no file ${goQuote(written)} beside the configuration`, culprit);
}

/** A function from a file to a string. It works from the text, or else from what is known of a file that has none. */
export function fileFunction(
  wants: Exclude<ReadRequest["wants"], "presence">,
  blame: number | undefined,
  fromText: (text: string) => string,
  fromFact: (fact: string) => string = (fact) => fact,
): Builtin {
  return builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: STRING,
    run([path], call) {
      const { files } = call.host;
      const name = request(wants, path.value, call);
      const fact = wants === "text" || files.has(name) ? undefined : files.facts?.get(name)?.[wants];
      if (fact !== undefined) return stringValue(fromFact(fact));
      const { value, marks } = readText(name, path.value, call, blame);
      if (wants === "text" || !value.includes("\uFFFD")) return withMarks(stringValue(fromText(value)), marks);
      const id = `bytes of ${name}`;
      call.work.assume({
        id,
        text: `${name} is not text, and was given as text, so its hash and its Base64 differ from the real ones.`,
      });
      return withMarks(stringValue(fromText(value)), [`assumed:${id}`]);
    },
  });
}
