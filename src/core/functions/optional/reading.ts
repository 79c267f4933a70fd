import { cleanPath, goQuote, relativePath } from "../../base/index.ts";
import { STRING, stringValue, withMarks, type StringValue } from "../../values/index.ts";
import { builtin, param, refuse, type Builtin, type Caller } from "../builtin.ts";
import { WORKING_DIRECTORY } from "../host.ts";

export function absolutePath(path: string): string {
  return cleanPath(path.startsWith("/") ? path : `${WORKING_DIRECTORY}/${path}`);
}

/** The name under which the scenario would hold a file. */
export function scenarioPath(path: string): string {
  return path.startsWith("/") ? relativePath(WORKING_DIRECTORY, cleanPath(path)) : cleanPath(path);
}

/** A file's text, or the stand-in for it. `blame` is the argument that an error points at, if any. */
export function readFile(path: string, { host, work }: Caller, blame?: number): Pick<StringValue, "value" | "marks"> {
  const name = scenarioPath(path);
  const text = host.files.get(name);
  if (text === undefined) {
    const culprit = host.release.does("blamesFileArgument") ? blame : undefined;
    const standIn = host.missingFile?.(path.startsWith("/") ? path : name);
    return standIn?.kind === "string"
      ? standIn
      : refuse(`there is no file ${goQuote(path)} beside the configuration`, culprit);
  }
  work.budget.spend(text.length >> 3);
  if (!text.includes("\uFFFD")) return { value: text };
  const id = `bytes of ${name}`;
  work.assume({
    id,
    text: `${name} is not text, and whyplan holds files as text, so its hash and its Base64 differ from the real ones.`,
  });
  return { value: text, marks: [`assumed:${id}`] };
}

/** A function from a file's text to a string. */
export function fileFunction(compute: (text: string) => string, blame?: number): Builtin {
  return builtin<[StringValue]>({
    params: [param("path", STRING)],
    returns: STRING,
    run([path], call) {
      const { value, marks } = readFile(path.value, call, blame);
      return withMarks(stringValue(compute(value)), marks);
    },
  });
}
