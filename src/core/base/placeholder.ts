const PLACEHOLDER = /withheld[-_]?\d/i;

/** Whether a text holds something like `withheld-3`, which stands for a secret in a scenario that was shared. */
export function holdsPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}
