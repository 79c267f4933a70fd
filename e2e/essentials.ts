// The parts of Terraform's output that whyplan must match. Introductions and a diagnostic's long text are free.

/** From the first resource through the summary and the outputs. */
export function planBodyOf(text: string): string {
  const idle = /^No changes\..*/m.exec(text);
  if (idle) return idle[0];
  const afterIntroduction = /(?:following actions.*:|^Changes to Outputs:)$([^]*)/m.exec(text)?.[1] ?? "";
  const [body = ""] = afterIntroduction.split(/^(?:Warning:|Error:|You can apply this plan|Note: |[─-]{20})/m);
  return body.replaceAll(/ +$/gm, "").replaceAll(/^\n+|\n+$/g, "");
}

/** Each error's title and place. */
export function errorsOf(text: string): string[] {
  const errors = text.matchAll(/^Error: (.*?) *$(?:\n\n(?: {2}with .*\n)? {2}on (\S+ line \d+))?/gm);
  return [...new Set([...errors].map(([, title, place = ""]) => `${inFixedOrder(title!)} ${place}`.trim()))].sort();
}

/** Terraform lists the members of a cycle in another order on each run. */
function inFixedOrder(title: string): string {
  return title.replace(/(?<=^Cycle: ).*/, (members) => members.split(", ").sort().join(", "));
}

/** The titles of the warnings. */
export function warningsOf(text: string): string[] {
  return [...new Set([...text.matchAll(/^Warning: (.*?) *$/gm)].map(([, title]) => title!))].sort();
}

/** All of the note on what changed outside Terraform. */
export function driftNoteOf(text: string): string | undefined {
  return /^Note: Objects have changed[^]*?^─/m.exec(text)?.[0];
}

type JsonPlan = {
  readonly [list in "resource_changes" | "resource_drift"]?: readonly {
    readonly address: string;
    readonly deposed?: string;
    readonly change: Record<string, unknown>;
  }[];
};

export function changesOf(json: string, list: keyof JsonPlan = "resource_changes"): Record<string, unknown> {
  const changes = ((JSON.parse(json) as JsonPlan)[list] ?? []).map(({ address, deposed, change }) => {
    const { actions, after = null, after_unknown: unknown = null } = change;
    const replaced = ((change.replace_paths ?? []) as unknown[]).map((path) => JSON.stringify(path)).sort();
    // Older releases list a deposed object before or after the current one, as it happens.
    return [deposed ? `${address} ${deposed}` : address, { actions, after, unknown, replaced }] as const;
  });
  return Object.fromEntries(changes);
}

/** A JSON plan without its changes and its time, and with a fixed order where Terraform has none. */
export function restOfJson(json: string): unknown {
  const left = new Set(["resource_changes", "resource_drift", "timestamp"]);
  const unordered = new Set(["relevant_attributes", "child_modules", "action_invocations"]);
  const textOf = ({
    address,
    resource,
    attribute,
    lifecycle_action_trigger: trigger,
  }: Record<string, unknown>): string => JSON.stringify([address, resource, attribute, trigger]);
  return JSON.parse(json, (key, value: unknown) => {
    if (left.has(key)) return undefined;
    // Without the schema of an action, the arguments that it leaves out cannot be listed.
    if (key === "config_values") return Object.entries(value as object).filter(([, part]) => part !== null);
    return unordered.has(key) && Array.isArray(value)
      ? value.toSorted((a, b) => (textOf(a) < textOf(b) ? -1 : 1))
      : value;
  });
}
