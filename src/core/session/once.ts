/** Computes when first asked, and remembers. A throw is remembered too, so that a limit is run into only once. */
export function once<Result>(compute: () => Result): () => Result {
  let kept: { readonly result: Result } | { readonly thrown: unknown } | undefined;
  return () => {
    try {
      kept ??= { result: compute() };
    } catch (thrown) {
      kept = { thrown };
    }
    if ("thrown" in kept) throw kept.thrown;
    return kept.result;
  };
}
