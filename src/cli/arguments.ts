import { parseArgs } from "node:util";
import { normalVersion, releaseId, type CloudSettings, type Scenario } from "../core/internal.ts";
import { COMMANDS } from "./commands.ts";
import { Refusal } from "./refusal.ts";

const DEFAULT_PORT = 4173;

export const HELP: string = `whyplan: the plan that Terraform would print, and why

${Object.values(COMMANDS)
  .map(({ usage, does }) => `  whyplan ${usage.padEnd(39)}${does}`)
  .join("\n")}

PATH is a folder, a .tf file, a pasted report, a plan as JSON, or - for standard input.

As in Terraform, whose spelling (-var-file=FILE) works too:
  --var NAME=VALUE     a value for a root variable; may be repeated
  --var-file FILE      a file of such values; may be repeated
  --state FILE         the state to plan from, such as the output of \`terraform state pull\`
  --workspace NAME     the workspace, if not the selected one
  --target ADDRESS     plan only this and what it needs; may be repeated
  --replace ADDRESS    replace this instance; may be repeated
  --destroy            plan to destroy everything

What is simulated:
  --terraform V        a release, such as 1.5.7, or tofu-1.11.5 for OpenTofu
  --provider NAME=V    a provider's release, such as aws=3.55.0; may be repeated
  --schema FILE        the output of \`terraform providers schema -json\`, for other providers
  --ec2-classic        the AWS account supports EC2-Classic
  --api-order ORDER    how an API that keeps no order returns a list: shuffled, sent, sorted or reversed
  --plan FILE          a real plan of the folder, as JSON or text, to explain in place of a simulated one

What goes into links and answers:
  --with-secrets       secrets, which are otherwise replaced by placeholders
  --root DIR           files under DIR that lie outside PATH, which are otherwise withheld
  --base URL           where the page is served (default http://127.0.0.1:${DEFAULT_PORT}/)
  --title T, --note N  words to show above the plan

What is printed:
  --next               the plan after a simulated apply
  --json               the \`show -json\` form of the plan, or the answer as JSON
  --diff               for a Pulumi program, the detailed preview
  --embed              an iframe in place of a link
  --color, --no-color  by default, colour is used on a terminal unless NO_COLOR is set
  --help, --version

serve takes --port N (default ${DEFAULT_PORT}; 0 takes any free one).

Exit status: 0 for an answer, 1 where plan prints Terraform's errors, 2 for a wrong call or refused input.
`;

const FLAG = { type: "boolean" } as const;
const TEXT = { type: "string" } as const;
const TEXTS = { type: "string", multiple: true } as const;
const OPTIONS = {
  terraform: TEXT,
  provider: TEXTS,
  var: TEXTS,
  "var-file": TEXTS,
  state: TEXT,
  workspace: TEXT,
  target: TEXTS,
  replace: TEXTS,
  destroy: FLAG,
  plan: TEXT,
  schema: TEXT,
  "ec2-classic": FLAG,
  "api-order": TEXT,
  "with-secrets": FLAG,
  root: TEXT,
  next: FLAG,
  json: FLAG,
  diff: FLAG,
  base: TEXT,
  embed: FLAG,
  title: TEXT,
  note: TEXT,
  port: TEXT,
  color: FLAG,
  help: { ...FLAG, short: "h" },
  version: { ...FLAG, short: "v" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

export interface Call {
  readonly command: string;
  /** The first of `operands`. */
  readonly path: string;
  /** All that follows the command and is not a flag. */
  readonly operands: readonly string[];
  readonly flags: Flags;
  /** The arguments in their order, with each flag as `--name` or `--name=value`. */
  readonly args: readonly string[];
}

function isOption(name: string): name is keyof typeof OPTIONS {
  return Object.hasOwn(OPTIONS, name);
}

/** Terraform writes its flags with one dash. The value of a flag is joined to it, so that it may begin with a dash too. */
function inLongForm(args: readonly string[]): string[] {
  const long: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === "--") return [...long, ...args.slice(at)];
    const [, name, value] = /^--?([^=]{2,})(=.*)?$/s.exec(arg) ?? [];
    if (name === undefined) {
      if (/^-[^hv]/.test(arg)) refuse(`There is no flag ${arg}. See whyplan --help.`);
      long.push(arg);
    } else if (isOption(name) && OPTIONS[name].type === "string") {
      const given = value ?? `=${args[++at] ?? "--"}`;
      if (value === undefined && given.startsWith("=--")) refuse(`--${name} takes a value. See whyplan --help.`);
      long.push(`--${name}${given}`);
    } else if (isOption(name) || name === "no-color") long.push(`--${name}${value ?? ""}`);
    else refuse(`There is no flag ${arg.split("=")[0]}. See whyplan --help.`);
  }
  return long;
}

export function readArguments(args: readonly string[]): Call {
  const long = inLongForm(args);
  const { values: flags, positionals } = parseArgs({
    args: long,
    options: OPTIONS,
    allowPositionals: true,
    allowNegative: true,
  });
  const [command = "", ...operands] = positionals;
  const call = { command, path: operands[0] ?? "", operands, flags, args: long };
  if (flags.help || command === "help") return { ...call, command: "help" };
  if (flags.version) return { ...call, command: "version" };
  if (!Object.hasOwn(COMMANDS, command)) {
    const problem = command ? `There is no command "${command}"` : "Name a command";
    refuse(`${problem}: use one of ${Object.keys(COMMANDS).join(", ")}. See whyplan --help.`);
  }
  const { flags: allowed, operands: wanted } = COMMANDS[command]!;
  const stray = Object.keys(flags).find((name) => name !== "color" && !allowed.some((flag) => flag === name));
  if (stray) refuse(`${command} does not take --${stray}. See whyplan --help.`);
  if (operands.length < wanted.least || operands.length > wanted.most) refuse(`${command} takes ${wanted.are}.`);
  return call;
}

function pairs(flag: string, given: readonly string[] = []): [string, string][] {
  return given.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    return name && value !== undefined ? [name, value] : refuse(`--${flag} takes NAME=VALUE.`);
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
    ...(flags.workspace !== undefined && { workspace: flags.workspace }),
    ...(flags.target && { targets: flags.target }),
    ...(flags.replace && { replace: flags.replace }),
    ...(flags.destroy && { destroy: true }),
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
