import { startWork } from "../../base/index.ts";
import { ALL_LIBRARIES, loadLibraries } from "../../functions/index.ts";
import { Release } from "../../releases/index.ts";
import { parseExpression } from "../../syntax/index.ts";
import { valueToJson } from "../../values/index.ts";
import { evaluateExpression } from "./evaluate.ts";

const libraries = await loadLibraries(ALL_LIBRARIES);

/** Evaluates `source`, in which `local.NAME` is one of `locals`: a value, or the source of one. */
export function evaluate(source, { locals = {}, terraform, files = {}, phase, host: more, ...scoped } = {}) {
  const host = { release: new Release(terraform), libraries, files: new Map(Object.entries(files)), ...more };
  const [events, assumptions] = [[], []];
  const work = startWork(phase, { trace: (event) => events.push(event), assume: (each) => assumptions.push(each) });
  const known = new Map();
  const run = (file, text) =>
    evaluateExpression(parseExpression(file, text).tree, { host, instance: file, resolve, ...scoped }, work);
  function resolve({ steps: [{ name }, ...rest] }) {
    const given = locals[name];
    if (!known.has(name)) known.set(name, typeof given === "string" ? run(`local.${name}`, given).value : given);
    return { value: known.get(name), rest, address: `local.${name}` };
  }
  const { value, diagnostics } = run("main", source);
  return { value, diagnostics, events, assumptions, json: () => JSON.parse(valueToJson(value)) };
}
