import type { Scenario } from "../../../core/internal.ts";

// What a module declares. The text is nearly always half typed, so this reads block headers and does not parse.

type Files = Scenario["files"];

/** With its last slash. The root's is empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function textOf(files: Files, folder: string): string {
  return Object.entries(files)
    .flatMap(([path, text]) => (/\.(tf|tofu)$/.test(path) && folderOf(path) === folder ? text : []))
    .join("\n");
}

/** Each top-level block with one of these types: its labels, and its text up to the next block. */
function blocksIn(files: Files, folder: string, types: string): { type: string; labels: string[]; body: string }[] {
  const block = new RegExp(String.raw`^(${types})((?:[ \t]+"?[\w-]+"?)*)[ \t]*\{([^]*?)(?=^\w|$(?![^]))`, "gm");
  return Array.from(textOf(files, folder).matchAll(block), ([, type, labels, body]) => ({
    type: type!,
    labels: labels!.match(/[\w-]+/g) ?? [],
    body: body!,
  }));
}

export function variablesIn(files: Files, folder: string): { name: string; required: boolean }[] {
  return blocksIn(files, folder, "variable").flatMap(({ labels: [name], body }) =>
    name ? { name, required: !/^\s*default\s*=/m.test(body) } : [],
  );
}

export function outputsIn(files: Files, folder: string): string[] {
  return blocksIn(files, folder, "output").flatMap(({ labels }) => labels.slice(0, 1));
}

/** The folder that a module block calls, if its source is a local path. */
export function calledFolder(files: Files, folder: string, name: string): string | undefined {
  const call = blocksIn(files, folder, "module").find(({ labels }) => labels[0] === name);
  const source = /\bsource\s*=\s*"(\.\.?\/[^"]*)"/.exec(call?.body ?? "")?.[1];
  if (source === undefined) return undefined;
  const parts: string[] = [];
  for (const part of (folder + source).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.map((part) => `${part}/`).join("");
}

/** All that an expression in the folder can refer to, each as the steps of a reference to it. */
export function referencesIn(files: Files, folder: string): string[][] {
  const declared = blocksIn(files, folder, "variable|module|resource|data|locals").flatMap(({ type, labels, body }) => {
    if (type !== "locals") return [[...(type === "resource" ? [] : [type === "variable" ? "var" : type]), ...labels]];
    const names = [...body.matchAll(/^([ \t]*)([\w-]+)\s*=/gm)];
    return names.filter(([, margin]) => margin === names[0]![1]).map(([, , name]) => ["local", name!]);
  });
  const given = ["each.key", "each.value", "count.index", "path.module", "path.root", "terraform.workspace"];
  return [...declared, ...given.map((reference) => reference.split("."))];
}
