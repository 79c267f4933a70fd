/** A process from start to exit. */
export interface Cost {
  readonly milliseconds: number;
  readonly peakBytes: number;
}

export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
}

/** The first half of the runs only warms the engine up, as a minute of typing does. */
export function warm(times: readonly number[]): number {
  return median(times.slice(times.length >> 1));
}

export function medianCost(runs: number, run: () => Cost): Cost {
  return medianOf(Array.from({ length: runs }, run));
}

export function medianOf(costs: readonly Cost[]): Cost {
  return {
    milliseconds: median(costs.map(({ milliseconds }) => milliseconds)),
    peakBytes: median(costs.map(({ peakBytes }) => peakBytes)),
  };
}
