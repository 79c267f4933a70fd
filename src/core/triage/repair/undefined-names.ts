import { goQuote } from "../../base/index.ts";
import type { Loader, Scenario } from "../../session/index.ts";
import { opened } from "../simulation.ts";
import type { Assembly } from "./assembly.ts";
import { madeUp } from "./made-up.ts";
import { ADDED } from "./required.ts";

/** A run stops at the first undefined name of each statement. */
const MOST_ROUNDS = 12;

/** Defines the names that a fragment of a Pulumi program uses and does not show, as strings or as objects of strings. */
export async function defineMissingNames(
  assembly: Assembly,
  picks: Omit<Scenario, "files">,
  loader: Loader,
): Promise<void> {
  const file = assembly.files.has("index.ts") ? "index.ts" : "__main__.py";
  const tried = new Set<string>();
  for (let round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
    const { diagnostics } = (await opened({ ...picks, files: Object.fromEntries(assembly.files) }, loader)).plan();
    const names = diagnostics.flatMap(({ detail }) => /^(\w+) is not defined in this file/.exec(detail)?.[1] ?? []);
    changed = false;
    for (const name of names.filter((each) => !tried.has(each) && tried.add(each))) {
      const text = assembly.files.get(file)!;
      const line = definition(name, text, file === "index.ts");
      if (!line || !assembly.propose(`define:${name}`, `${name} is not defined. Gave it a made-up value.`, file, line))
        continue;
      const imports = /^(?:(?:import|from) .*\n|\n)*/.exec(text)![0];
      assembly.files.set(file, `${imports}${line}\n${text.slice(imports.length)}`);
      changed = true;
    }
  }
}

/** None for what is called or looped over, nor for a Python object, which has no literal. */
function definition(name: string, program: string, isTypeScript: boolean): string | undefined {
  if (new RegExp(String.raw`\b${name}(?:\.\w+)*\s*[([]|(?:\bof|\bin|\.\.\.) ?${name}\b`).test(program))
    return undefined;
  const fields = [...new Set(program.match(new RegExp(String.raw`(?<=\b${name}\.)\w+`, "g")))];
  const value = (field: string): string =>
    madeUp({ name: field.replaceAll(/[A-Z]/g, "_$&").toLowerCase(), owner: name });
  if (!isTypeScript) return fields.length > 0 ? undefined : `${name} = ${value(name)} ${ADDED}`;
  const object = `{ ${fields.map((field) => `${goQuote(field)}: ${value(field)}`).join(", ")} }`;
  return `const ${name} = ${fields.length > 0 ? object : value(name)}; // ${ADDED}`;
}
