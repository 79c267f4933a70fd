import { baseName } from "../../base/index.ts";
import { joinFolders } from "../../config/index.ts";
import type { Output } from "../../plans/text/index.ts";
import { addressOf, stringArgument, type Assembly } from "./assembly.ts";
import { calledFolder, localSource } from "./place.ts";

const MODULES_AND_REST = /^((?:module\.[\w-]+\.)*)(.*)/;

/** Reporters often show a module's code and not its call. The addresses in their output then give the call away. */
export function addCalls(assembly: Assembly, output: Output): void {
  const addresses = [
    ...output.errors.flatMap(({ address }) => address ?? []),
    ...output.plans.flatMap(({ resources }) => resources.map(({ address }) => address)),
  ];
  const split = addresses.map((address) => MODULES_AND_REST.exec(address.replaceAll(/\[.{0,400}?\]/g, ""))!);
  const callsOf = (folder: string): string[] => {
    const declared = new Set(assembly.blocksIn(folder).map(addressOf));
    const [, calls = ""] = split.find(([, , local]) => declared.has(local!)) ?? [];
    return calls.split(".").filter((_, index) => index % 2 === 1);
  };

  const ownCalls = assembly.blocksIn(".").filter(({ type }) => type === "module");
  const path = callsOf(".");
  if (path.length > 0 && ownCalls.length === 0 && assembly.folders().length === 1) {
    const title = `The output shows this configuration as ${path.map((name) => `module.${name}`).join(".")}. Moved it into that module.`;
    if (assembly.propose("nest", title)) moveRoot(assembly, `modules/${path.at(-1)}`);
  }

  const called = new Set(
    assembly.folders().flatMap((folder) =>
      assembly
        .blocksIn(folder)
        .filter(({ type }) => type === "module")
        .map((call) => calledFolder(folder, call.labels[0] ?? "", stringArgument(call, "source"))),
    ),
  );
  for (const folder of assembly.folders().filter((candidate) => candidate !== "." && !called.has(candidate))) {
    const names = callsOf(folder);
    addChain(assembly, names.length > 0 ? names : [baseName(folder).replaceAll(/[^\w-]/g, "_")], folder);
  }
}

/** Settings and provider blocks stay in the root, where Terraform needs them. */
function moveRoot(assembly: Assembly, folder: string): void {
  for (const [path, text] of Array.from(assembly.files)) {
    if (!path.endsWith(".tf")) continue;
    const staying = assembly
      .blocksIn(".")
      .filter(({ type, range }) => range.file === path && (type === "terraform" || type === "provider"));
    assembly.files.delete(path);
    assembly.files.set(
      joinFolders(folder, path),
      staying.reduceRight((rest, { range }) => rest.slice(0, range.start) + rest.slice(range.end), text).trimStart(),
    );
    for (const { range } of staying) assembly.append(path, text.slice(range.start, range.end));
  }
}

function addChain(assembly: Assembly, names: readonly string[], folder: string): void {
  let from = ".";
  for (const [index, name] of names.entries()) {
    const to = index === names.length - 1 ? folder : `modules/${name}-caller`;
    const existing = assembly.blocksIn(from).find((block) => addressOf(block) === `module.${name}`);
    const source = localSource(from, to);
    if (!existing)
      assembly.declare(
        from,
        `module.${name}`,
        `The call of ${to} is not shown. Added it as module.${name}.`,
        `module "${name}" {\n  source = "${source}"\n}`,
      );
    from = existing ? calledFolder(from, name, stringArgument(existing, "source")) : to;
  }
}
