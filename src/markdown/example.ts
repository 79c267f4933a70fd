import { normalVersion, releaseId, type Scenario } from "../core/light.ts";
import { readInfoString, type InfoString } from "./info-string.ts";

export const LAYOUTS = ["stacked", "values"] as const;
export type Layout = (typeof LAYOUTS)[number];

/** A marked code block, read. docs/embedding.md describes the syntax. */
export interface Example {
  readonly scenario: Scenario;
  /** The files that differed at the last apply. */
  readonly earlier?: Scenario["files"];
  /** For each file, the line of the block on which each of its lines stands, from 1. */
  readonly lines: ReadonlyMap<string, readonly number[]>;
  readonly claims: {
    /** Kinds, or `none`. */
    readonly findings: readonly string[];
    readonly causes: readonly string[];
    readonly errors: readonly string[];
    /** Texts that the plan prints. */
    readonly prints: readonly string[];
    /** That of `show`. */
    readonly value?: string;
  };
  /** What to step through, as `whyplan why` takes it. */
  readonly show?: string;
  /** What to step through without `show`, where the example claims nothing else to open on. */
  readonly mainValue?: string;
  /** A step's number from 1, or `last`. */
  readonly step?: string;
  readonly layout?: Layout;
  readonly title?: string;
  readonly note?: string;
}

/** A mistake in how an example is written, as against one in its configuration. */
export class BadExample extends Error {}

const OPTIONS = [
  "terraform",
  "finding",
  "cause",
  "error",
  "prints",
  "value",
  "show",
  "step",
  "layout",
  "title",
  "note",
  "var",
  "workspace",
  "target",
  "replace",
] as const;

const MAIN_FILES = new Map([
  ["ts", "index.ts"],
  ["typescript", "index.ts"],
  ["js", "index.js"],
  ["javascript", "index.js"],
  ["py", "__main__.py"],
  ["python", "__main__.py"],
]);

/** `# file: modules/app/main.tf` begins a file, and `# before: main.tf` its earlier version. */
const HEADING = /^(?:#|\/\/) *(file|before): *(?:\.\/)?(\S+) *$/;

function refuse(problem: string): never {
  throw new BadExample(problem);
}

/** Undefined if the block is no example. Throws a `BadExample` if it is a malformed one. */
export function readExample(info: string, text: string): Example | undefined {
  const read = readInfoString(info);
  if (!read) return undefined;
  const all = (wanted: (typeof OPTIONS)[number]): string[] =>
    read.options.flatMap(({ name, value }) => (name === wanted ? value || refuse(`${name} needs a value.`) : []));
  const one = (name: (typeof OPTIONS)[number]): string | undefined =>
    all(name).length > 1 ? refuse(`${name} is given twice.`) : all(name)[0];
  const [terraform, layout, step, show, value] = (["terraform", "layout", "step", "show", "value"] as const).map(one);
  if (step && !/^([1-9]\d*|last)$/.test(step)) refuse(`step takes a number from 1, or last, not "${step}".`);
  if (value && !show) refuse("value is the value of what show names, and there is no show.");
  const variables = all("var").map(
    (pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ?? refuse(`var takes NAME=VALUE, not "${pair}".`),
  );
  const providers = providersIn(read);
  const { files, earlier, lines } = filesIn(text, read.language);
  const isPlain = !earlier && read.options.every(({ name }) => !["finding", "cause", "error"].includes(name));
  return {
    scenario: {
      files,
      ...(terraform && {
        terraform:
          releaseId(terraform) ?? refuse(`terraform takes a release such as 1.5.7 or tofu-1.11.5, not "${terraform}".`),
      }),
      ...(providers.length > 0 && { providers: Object.fromEntries(providers) }),
      ...(variables.length > 0 && { variables: Object.fromEntries(variables) }),
      ...(one("workspace") && { workspace: one("workspace") }),
      ...(all("target").length > 0 && { targets: all("target") }),
      ...(all("replace").length > 0 && { replace: all("replace") }),
      ...(read.options.some(isDestroy) && { destroy: true }),
    },
    earlier,
    lines,
    claims: { findings: all("finding"), causes: all("cause"), errors: all("error"), prints: all("prints"), value },
    show,
    mainValue: isPlain ? mainValueIn(files) : undefined,
    step,
    layout: layout
      ? (LAYOUTS.find((known) => known === layout) ?? refuse(`layout is one of ${LAYOUTS.join(", ")}.`))
      : undefined,
    title: one("title"),
    note: one("note"),
  };
}

/** What an example without resources is about: its first output, or else its last local. */
function mainValueIn(files: Scenario["files"]): string | undefined {
  if (Object.values(files).some((text) => /^(resource|data) /m.test(text))) return undefined;
  const text = files["main.tf"] ?? "";
  const output = /^output +"([\w-]+)"/m.exec(text)?.[1];
  const local = [...(/^locals +\{\n([^]*?)^\}/m.exec(text)?.[1] ?? "").matchAll(/^ {2}([\w-]+) *=/gm)].at(-1)?.[1];
  return output ? `output.${output}` : local && `local.${local}`;
}

function isDestroy({ name, value }: InfoString["options"][number]): boolean {
  return name === "destroy" && (value ?? name) === name;
}

/** Any other name with a release is a provider's. Nothing is passed over, since a misspelt claim would go unchecked. */
function providersIn({ options }: InfoString): [string, string][] {
  return options
    .filter((option) => !isDestroy(option) && !OPTIONS.some((known) => known === option.name))
    .map(({ name, value = "" }) => [
      name,
      normalVersion(value) ??
        refuse(
          `"${name}" is no option, and names no provider's release as aws=3.55.0 does. The options are ${OPTIONS.join(", ")} and destroy. Put the docs tool's own before the word whyplan.`,
        ),
    ]);
}

interface NumberedLine {
  readonly text: string;
  readonly number: number;
}

/** In a `diff` block, a line with `-` is only in the earlier version, and one with `+` only in the present one. */
function filesIn(text: string, language: string): Pick<Example, "earlier" | "lines"> & Pick<Scenario, "files"> {
  const main = MAIN_FILES.get(language) ?? "main.tf";
  const numbered = text.split(/\r?\n/).map((line, index) => ({ text: line, number: index + 1 }));
  const side = (other: string): NumberedLine[] =>
    numbered
      .filter((line) => !line.text.startsWith(other))
      .map((line) => ({ ...line, text: line.text.replace(/^[-+ ]/, "") }));
  const { file, before } = sectionsIn(language === "diff" ? side("-") : numbered, main);
  const earlier = language === "diff" ? sectionsIn(side("+"), main).file : before;
  if (file.size === 0) refuse("The example is empty.");
  if (language === "diff") for (const path of file.keys()) earlier.set(path, earlier.get(path) ?? []);
  const texts = (sections: Sections): Scenario["files"] =>
    Object.fromEntries([...sections].map(([path, lines]) => [path, lines.map((line) => `${line.text}\n`).join("")]));
  return {
    files: texts(file),
    earlier: earlier.size > 0 ? texts(earlier) : undefined,
    lines: new Map([...file].map(([path, lines]) => [path, lines.map(({ number }) => number)])),
  };
}

type Sections = Map<string, NumberedLine[]>;

/** The lines under each heading, without the blank ones at either end. Those above the first heading are the main file. */
function sectionsIn(lines: readonly NumberedLine[], main: string): Record<"file" | "before", Sections> {
  const sections = { file: new Map(), before: new Map() } as Record<"file" | "before", Sections>;
  let open: NumberedLine[] | undefined;
  for (const line of lines) {
    const [, version, path] = HEADING.exec(line.text) ?? [];
    if (path) {
      const into = sections[version as keyof typeof sections];
      if (into.has(path)) refuse(`The example has "${version}: ${path}" twice.`);
      into.set(path, (open = []));
    } else if (line.text.trim() !== "" || open?.length) {
      if (!open) sections.file.set(main, (open = []));
      open.push(line);
    }
  }
  for (const section of [...sections.file.values(), ...sections.before.values()])
    while (section.at(-1)?.text.trim() === "") section.pop();
  return sections;
}
