import { parseArgs } from "node:util";
import { normalVersion, releaseId, type CloudSettings, type Scenario } from "../core/internal.ts";
import { Refusal } from "./refusal.ts";

const DEFAULT_PORT = 4173;

export const HELP: string = `whyplan: the plan that Terraform would print, and why

  whyplan plan PATH [--json] [--next] [--diff]   the plan
  whyplan explain PATH [--json] [--base URL]     findings with their steps, as Markdown or JSON
  whyplan link PATH [--base URL]                 a link that holds the whole scenario
  whyplan serve [--port N]                       the page, on this machine

PATH is a folder, a .tf file, a pasted report, or - for standard input.

  --terraform V        a release, such as 1.5.7, or tofu-1.11.5 for OpenTofu
  --provider NAME=V    a provider's release, such as aws=3.55.0; may be repeated
  --var NAME=VALUE     a value for a root variable; may be repeated
  --schema FILE        the output of \`terraform providers schema -json\`, for other providers
  --ec2-classic        the AWS account supports EC2-Classic
  --api-order ORDER    how an API that keeps no order returns a list: shuffled, sent, sorted or reversed
  --next               the plan after a simulated apply
  --json               the \`show -json\` form of the plan, or the findings as JSON
  --diff               for a Pulumi program, the detailed preview
  --base URL           where the page is served (default http://127.0.0.1:${DEFAULT_PORT}/)
  --port N             the port to serve on (default ${DEFAULT_PORT}; 0 takes any free one)
  --color, --no-color  by default, colour is used on a terminal unless NO_COLOR is set
  --help, --version

Exit status: 0 for an answer, 1 where plan prints Terraform's errors, 2 for a wrong call or refused input.
`;

const FLAG = { type: "boolean" } as const;
const TEXT = { type: "string" } as const;
const TEXTS = { type: "string", multiple: true } as const;
const OPTIONS = {
  terraform: TEXT,
  provider: TEXTS,
  var: TEXTS,
  schema: TEXT,
  "ec2-classic": FLAG,
  "api-order": TEXT,
  next: FLAG,
  json: FLAG,
  diff: FLAG,
  base: TEXT,
  port: TEXT,
  color: FLAG,
  help: { ...FLAG, short: "h" },
  version: { ...FLAG, short: "v" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

const SCENARIO_FLAGS = ["terraform", "provider", "var", "schema", "ec2-classic", "api-order"];
const COMMANDS = new Map([
  ["plan", [...SCENARIO_FLAGS, "json", "next", "diff"]],
  ["explain", [...SCENARIO_FLAGS, "json", "base"]],
  ["link", [...SCENARIO_FLAGS, "base"]],
  ["serve", ["port"]],
]);

export interface Call {
  readonly command: string;
  readonly path: string;
  readonly flags: Flags;
}

function parsed(args: readonly string[]): { values: Flags; positionals: string[] } {
  const config = { args: [...args], options: OPTIONS, allowPositionals: true, allowNegative: true };
  // Node's own message would take Terraform's `-var` for three flags, and name the second.
  for (const token of parseArgs({ ...config, strict: false, tokens: true }).tokens) {
    if (token.kind === "option" && !Object.hasOwn(OPTIONS, token.name))
      refuse(`There is no flag ${args[token.index]}. See whyplan --help.`);
  }
  return parseArgs(config);
}

export function readArguments(args: readonly string[]): Call {
  const { values: flags, positionals } = parsed(args);
  const [command = "", ...paths] = positionals;
  if (flags.help || command === "help") return { command: "help", path: "", flags };
  if (flags.version) return { command: "version", path: "", flags };
  const allowed = COMMANDS.get(command);
  if (!allowed) {
    const problem = command ? `There is no command "${command}"` : "Name a command";
    refuse(`${problem}: use plan, explain, link or serve. See whyplan --help.`);
  }
  const stray = Object.keys(flags).find((name) => name !== "color" && !allowed.includes(name));
  if (stray) refuse(`${command} does not take --${stray}. See whyplan --help.`);
  if (command === "serve" && paths.length > 0) refuse("serve takes no path.");
  if (command !== "serve" && paths.length !== 1)
    refuse(`${command} takes one PATH: a folder, a .tf file, a pasted report, or - for standard input.`);
  return { command, path: paths[0] ?? "", flags };
}

function pairs(flag: string, given: readonly string[] = []): [string, string][] {
  return given.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    return name && value !== undefined ? [name, value] : refuse(`--${flag} takes NAME=VALUE, not "${pair}".`);
  });
}

function refuse(message: string): never {
  throw new Refusal(message);
}

const API_ORDERS: readonly CloudSettings["apiOrder"][] = ["shuffled", "sent", "sorted", "reversed"];

/** The part of a scenario that the flags set. What they leave open is absent. */
export function scenarioFlags(flags: Flags): Omit<Scenario, "files"> {
  const { terraform, provider, var: variables, "ec2-classic": ec2Classic, "api-order": order } = flags;
  const providers = pairs("provider", provider).map(([name, version]) => [
    name.replace(/.*\//, ""),
    normalVersion(version) ?? refuse(`--provider ${name} takes a release such as 3.55.0, not "${version}".`),
  ]);
  const apiOrder =
    order === undefined
      ? undefined
      : (API_ORDERS.find((known) => known === order) ?? refuse(`--api-order takes one of ${API_ORDERS.join(", ")}.`));
  return {
    ...(terraform !== undefined && {
      terraform:
        releaseId(terraform) ?? refuse(`--terraform takes a release such as 1.5.7 or tofu-1.11.5, not "${terraform}".`),
    }),
    ...(provider && { providers: Object.fromEntries(providers) }),
    ...(variables && { variables: Object.fromEntries(pairs("var", variables)) }),
    ...((ec2Classic || apiOrder) && { cloud: { ec2Classic, apiOrder } }),
  };
}

export function baseUrl({ base = `http://127.0.0.1:${DEFAULT_PORT}/` }: Flags): string {
  return /^https?:\/\//.test(base) && URL.canParse(base)
    ? new URL(base).href
    : refuse(`--base takes an http or https address, not "${base}".`);
}

export function portOf({ port }: Flags): number {
  if (port === undefined) return DEFAULT_PORT;
  return /^\d+$/.test(port) && Number(port) < 65536
    ? Number(port)
    : refuse(`--port takes a number up to 65535, not "${port}".`);
}
