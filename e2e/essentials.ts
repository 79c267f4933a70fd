// The parts of Terraform's output that whyplan must match. Introductions, warnings and an error's long text are free.

/** From the first resource through the summary and the outputs. */
export function planBodyOf(text: string): string {
  if (/^No changes\./m.test(text)) return "No changes.";
  const afterIntroduction = /(?:following actions.*:|^Changes to Outputs:)$([^]*)/m.exec(text)?.[1] ?? "";
  const [body = ""] = afterIntroduction.split(/^(?:Warning:|Error:|You can apply this plan|Note: |[─-]{20})/m);
  return body.replaceAll(/ +$/gm, "").replaceAll(/^\n+|\n+$/g, "");
}

/** Each error's title and place. */
export function errorsOf(text: string): string[] {
  const errors = text.matchAll(/^Error: (.*?) *$(?:\n\n(?: {2}with .*\n)? {2}on (\S+ line \d+))?/gm);
  return [...new Set([...errors].map(([, title, place = ""]) => `${title} ${place}`.trim()))].sort();
}

interface JsonPlan {
  readonly resource_changes?: readonly {
    readonly address: string;
    readonly deposed?: string;
    readonly change: Record<string, unknown>;
  }[];
}

export function changesOf(json: string): Record<string, unknown> {
  const changes = ((JSON.parse(json) as JsonPlan).resource_changes ?? []).map(({ address, deposed, change }) => {
    const { actions, after = null, after_unknown: unknown = null } = change;
    const replaced = ((change.replace_paths ?? []) as unknown[]).map((path) => JSON.stringify(path)).sort();
    // Older releases list a deposed object before or after the current one, as it happens.
    return [deposed ? `${address} ${deposed}` : address, { actions, after, unknown, replaced }] as const;
  });
  return Object.fromEntries(changes);
}
