import type { Range } from "../base/index.ts";
import { mayReadFiles, Memory, type Link, type Loader, type Scenario, type Session } from "../session/index.ts";
import { rangeBefore } from "./text-edits.ts";
import type { Shared, Withheld, Withholding } from "./disclosure.ts";
import { bestAttempt, MANNERS, type Simulate } from "./attempts.ts";
import { Secrets } from "./find/index.ts";
import { differences } from "./outline.ts";
import { addComputedValues, addOutsideLiterals, addQuotations } from "./quoting.ts";
import { Rewriting } from "./rewriting.ts";
import { Simulated } from "./simulated.ts";
import { keptLocal, withFilesRead, withoutFiles } from "./travelling.ts";

export type * from "./disclosure.ts";
export { iframeSnippet } from "./formats.ts";
export { withheldSummary } from "./summary.ts";

export interface DiscloseOptions {
  /** Leave the secrets in. Files that are unread or from outside the project still stay behind. */
  readonly withSecrets?: boolean;
  readonly memory?: Memory;
}

export interface Disclosure extends Withholding {
  /** For links and zips: with its releases resolved, placeholders for its secrets, and only the files that may travel. */
  readonly scenario: Scenario;
  /** The link to `scenario`, with a step, a title and a note that have been through the same. */
  readonly share: (extras?: Omit<Link, "scenario">) => Shared;
  /**
   * What to write an answer from. It has placeholders too, unless they would change the answer, and it still has the
   * files that do not travel, which its `outside` lists. Never put it in a link, and pass what is written from it
   * through `concealAll`.
   */
  readonly explained: Scenario;
  /** That of `explained`, with stand-ins for missing variables. */
  readonly session: Session;
  readonly conceal: (text: string) => string;
  /** Conceals every string in plain data. */
  readonly concealAll: <Data>(data: Data) => Data;
  /** Where a range of `explained` is in the files as they were given. */
  readonly originalRange: (range: Range) => Range;
}

/** The one way by which a scenario, or anything written about one, reaches other people. */
export async function disclose(given: Scenario, loader: Loader, options: DiscloseOptions = {}): Promise<Disclosure> {
  const { memory = new Memory() } = options;
  const simulate: Simulate = (scenario) => Simulated.of(scenario, loader, memory);
  const real = await simulate(given);
  if (mayReadFiles(given)) real.readAllFiles();
  const planned = real.planned();
  const pinned = real.pinned();
  const read = await withFilesRead(withDeclaredEnvironment(pinned, real), real.requests, planned?.configuration);
  const unread = Object.fromEntries(Object.entries(pinned.files).filter(([path]) => !Object.hasOwn(read.files, path)));

  const local = options.withSecrets ? [] : keptLocal(real.requests).filter((path) => !read.outside?.includes(path));
  const secrets = options.withSecrets
    ? undefined
    : await Secrets.find(
        withoutFiles(read, local),
        { requests: real.requests, configuration: planned?.configuration },
        loader,
      );
  const attempt = secrets && (await bestAttempt(read, secrets, real, simulate));
  const rewriting = attempt?.rewriting;
  const isFaithful = attempt?.differences.length === 0 && ![...secrets!.documents.values()].includes(null);

  const whole = attempt?.scenario ?? read;
  const outside = [...(whole.outside ?? []), ...local].filter(
    (path) => Object.hasOwn(whole.files, path) || Object.hasOwn(whole.fileFacts ?? {}, path),
  );
  const { outside: _, ...scenario } = withoutFiles(whole, outside);
  const different =
    outside.length > 0
      ? differences(real, await simulate(scenario), rewriting?.concealer)
      : (attempt?.differences ?? []);
  const withheld = [...(rewriting?.withheld() ?? []), ...filesWithheld(outside, local, Object.keys(unread), scenario)];

  if (rewriting) {
    if (!isFaithful) {
      addComputedValues(rewriting.concealer, real);
      addQuotations(rewriting.concealer, secrets!.all, read, whole);
    }
    addOutsideLiterals(rewriting.concealer, whole, scenario);
  }
  const conceal = (text: string): string => rewriting?.concealer.conceal(text, [], !isFaithful) ?? text;
  const withholding = {
    withheld: withheld.map((item) => ({ ...item, where: conceal(item.where) })),
    differences: different.map(conceal),
  };
  const concealProse = (text: string): string =>
    (secrets && rewriting?.concealer.conceal(text, secrets.inProse(text), true)) ?? text;
  return {
    ...withholding,
    scenario,
    share: (extras = {}) => shared(scenario, extras, withholding, conceal, concealProse),
    explained:
      attempt && isFaithful
        ? { ...whole, files: { ...whole.files, ...unread }, outside: [...outside, ...Object.keys(unread)] }
        : { ...given, outside: [...(given.outside ?? []), ...Object.keys(unread)] },
    session: attempt && isFaithful ? attempt.simulated : real,
    conceal,
    concealAll: (data) => mapStrings(data, conceal),
    originalRange: (range) => (isFaithful ? rangeBefore(range, rewriting?.edits.get(range.file) ?? []) : range),
  };
}

/** For messages to the user that may be copied elsewhere. It needs no simulation, and so misses what is computed from a secret. */
export async function concealerFor(scenario: Scenario, loader: Loader): Promise<(text: string) => string> {
  const { concealer } = new Rewriting(scenario, await Secrets.find(scenario, { requests: [] }, loader), MANNERS[0]!);
  return (text) => concealer.conceal(text);
}

/** Terraform ignores a `TF_VAR_` for which no variable is declared. */
function withDeclaredEnvironment(scenario: Scenario, real: Simulated): Scenario {
  const declared = real.planned()?.configuration?.root.module.variables;
  const entries = Object.entries(scenario.environment ?? {}).filter(([name]) => declared?.has(name));
  return { ...scenario, environment: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

function shared(
  scenario: Scenario,
  { step, view, ...words }: Omit<Link, "scenario">,
  { withheld, differences }: Withholding,
  conceal: (text: string) => string,
  concealProse: (text: string) => string,
): Shared {
  const link = {
    scenario,
    // The attribute of a step may be an expression that was typed into the console.
    step: step && {
      ...mapStrings(step, conceal),
      attribute: step.address === "console" ? concealProse(step.attribute) : conceal(step.attribute),
    },
    view,
    title: words.title ? concealProse(words.title) : undefined,
    note: words.note ? concealProse(words.note) : undefined,
  };
  const inWords = (["title", "note"] as const)
    .filter((key) => words[key] && words[key] !== link[key])
    .map((key): Withheld => ({ kind: "secret", where: `the ${key}`, what: "a secret in its words" }));
  return { link, withheld: [...inWords, ...withheld], differences };
}

function filesWithheld(
  outside: readonly string[],
  local: readonly string[],
  unread: readonly string[],
  { fileFacts = {} }: Scenario,
): Withheld[] {
  return [
    ...outside.map((where): Withheld =>
      local.includes(where)
        ? { kind: "secret", where, what: "a file that is packed into an archive, or read as a sensitive one" }
        : { kind: "outside", where, what: "a file from outside the project" },
    ),
    ...unread.map((where): Withheld => ({
      kind: "unread",
      where,
      what: Object.hasOwn(fileFacts, where)
        ? "a file of which the plan needs only the name or the hash"
        : "a file that the plan does not read",
    })),
  ];
}

function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === "string") return change(data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapStrings(item, change)) as Data;
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [key, key === "kind" ? item : mapStrings(item, change)]),
  ) as Data;
}
