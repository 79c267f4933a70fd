/** Only this many names are tried, or many mistakes among many names would take quadratic time. */
const MOST_NAMES = 500;

/** A sentence to add to an error about a name, if one of the right names is a slip of the finger away. */
export function suggestion(written: string, names: Iterable<string>): string {
  const near = nearName(written, names);
  return near === undefined ? "" : ` Did you mean "${near}"?`;
}

export function nearName(written: string, names: Iterable<string>): string | undefined {
  const all: string[] = [];
  for (const name of names) if (all.push(name) === MOST_NAMES) break;
  for (const edits of [1, 2]) {
    for (const name of all) if (withinEdits(written, name, edits)) return name;
  }
  return undefined;
}

function withinEdits(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  if (shared === a.length || shared === b.length) return true;
  if (edits === 0) return false;
  const rest = (skipA: number, skipB: number): boolean =>
    withinEdits(a.slice(shared + skipA), b.slice(shared + skipB), edits - 1);
  return rest(1, 1) || rest(1, 0) || rest(0, 1);
}
