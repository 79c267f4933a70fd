import type { Random } from "../random.ts";

/**
 * Named choices. Those of a child repeat its parent's, but for a few, so one function that writes a configuration
 * gives both the one before an edit and the one after it.
 */
export class Genes {
  private readonly random: Random;
  private readonly parent: Genes | undefined;
  private readonly chosen = new Map<string, unknown>();

  constructor(random: Random, parent?: Genes) {
    this.random = random;
    this.parent = parent;
  }

  get edited(): boolean {
    return this.parent !== undefined;
  }

  /** `change` is the chance that a child chooses anew. */
  pick<Option>(name: string, options: readonly Option[], change: number = 0.2): Option {
    return options[this.choose(name, change, () => this.random.between(0, options.length - 1))]!;
  }

  chance(name: string, probability: number, change: number = 0.25): boolean {
    return this.choose(name, change, () => this.random.chance(probability));
  }

  /** Some of the options in some order. A child adds one, drops one or reorders them. */
  some<Option>(name: string, options: readonly Option[], least: number = 0): Option[] {
    const all = options.map((_, index) => index);
    const draw = (before?: number[]): number[] => {
      if (!before) return this.random.shuffled(all).slice(0, this.random.between(least, Math.min(all.length, 4)));
      const at = this.random.between(0, before.length);
      const unused = all.filter((index) => !before.includes(index));
      const edit = this.random.pick(["add", "drop", "reorder"]);
      if (edit === "add" && unused.length > 0) return before.toSpliced(at, 0, this.random.pick(unused));
      return edit === "drop" && before.length > least
        ? before.toSpliced(at % before.length, 1)
        : this.random.shuffled(before);
    };
    return this.choose(name, 0.45, draw).map((index) => options[index]!);
  }

  private choose<Choice>(name: string, change: number, draw: (before?: Choice) => Choice): Choice {
    if (!this.chosen.has(name)) {
      const before = this.parent?.chosen.get(name) as Choice | undefined;
      this.chosen.set(name, before !== undefined && !this.random.chance(change) ? before : draw(before));
    }
    return this.chosen.get(name) as Choice;
  }
}
