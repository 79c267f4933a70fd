/** Where local storage is blocked, even naming it throws. */
export function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** Format 1 kept each draft in local storage, under a key of its own. */
export function format1Keys(): string[] {
  return withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith("whyplan.draft."))) ?? [];
}
