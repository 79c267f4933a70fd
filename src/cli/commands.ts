import type { Call, Flags } from "./arguments.ts";
import type { Terminal } from "./terminal.ts";

export interface Command {
  /** Its line in the help: how it is called, and what it gives. */
  readonly usage: string;
  readonly does: string;
  readonly flags: readonly (keyof Flags)[];
  /** How many arguments it takes besides flags, and what to tell someone who gives more or fewer. */
  readonly operands: { readonly least: number; readonly most: number; readonly are: string };
  /** Gives the function that runs it, which returns the exit status. */
  readonly load: () => Promise<(call: Call, terminal: Terminal) => Promise<number>>;
}

/** Those that `readInput` turns into a scenario. */
const SCENARIO_FLAGS = [
  "terraform",
  "provider",
  "var",
  "var-file",
  "state",
  "workspace",
  "target",
  "replace",
  "destroy",
  "schema",
  "ec2-classic",
  "api-order",
] as const;

/** Those that say what may be shown to others. */
const DISCLOSURE_FLAGS = ["with-secrets", "root"] as const;

const ONE_PATH = {
  least: 1,
  most: 1,
  are: "one PATH: a folder, a .tf file, a pasted report, or - for standard input",
};

export const COMMANDS: Readonly<Record<string, Command>> = {
  plan: {
    usage: "plan PATH [--json] [--next] [--diff]",
    does: "the plan",
    flags: [...SCENARIO_FLAGS, ...DISCLOSURE_FLAGS, "json", "next", "diff"],
    operands: ONE_PATH,
    load: async () => (await import("./plan.ts")).plan,
  },
  explain: {
    usage: "explain PATH [--json] [--plan FILE]",
    does: "causes and findings with their steps, as Markdown or JSON",
    flags: [...SCENARIO_FLAGS, ...DISCLOSURE_FLAGS, "plan", "json", "base"],
    operands: ONE_PATH,
    load: async () => (await import("./explain.ts")).explain,
  },
  why: {
    usage: "why PATH SUBJECT [--json]",
    does: "the steps for a resource, ADDRESS.attribute, local.NAME or output.NAME",
    flags: [...SCENARIO_FLAGS, ...DISCLOSURE_FLAGS, "plan", "json"],
    operands: {
      least: 2,
      most: 2,
      are: "a PATH and a SUBJECT, such as aws_vpc.main, aws_vpc.main.tags or local.zones",
    },
    load: async () => (await import("./why.ts")).why,
  },
  link: {
    usage: "link PATH [--embed]",
    does: "a link that holds the scenario, without its secrets",
    flags: [...SCENARIO_FLAGS, ...DISCLOSURE_FLAGS, "plan", "base", "embed", "title", "note"],
    operands: ONE_PATH,
    load: async () => (await import("./link.ts")).link,
  },
  check: {
    usage: "check PATH...",
    does: "runs the examples in Markdown files; status 1 if one does not hold",
    flags: [],
    operands: { least: 1, most: Infinity, are: "Markdown files, or folders of them" },
    load: async () => (await import("./check.ts")).check,
  },
  site: {
    usage: "site FOLDER",
    does: "copies the page's files, for a docs site to serve",
    flags: [],
    operands: { least: 1, most: 1, are: "one FOLDER to copy the page's files into" },
    load: async () => (await import("./site.ts")).site,
  },
  prepare: {
    usage: "prepare FOLDER",
    does: "works out the first step of each embed in a built docs site",
    flags: [],
    operands: { least: 1, most: 1, are: "one FOLDER that holds the built docs site" },
    load: async () => (await import("./prepare.ts")).prepare,
  },
  serve: {
    usage: "serve [--port N]",
    does: "the page, on this machine",
    flags: ["port"],
    operands: { least: 0, most: 0, are: "no path" },
    load: async () => (await import("./serve.ts")).serve,
  },
};
