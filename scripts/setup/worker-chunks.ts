import type { Rolldown } from "vite";

/**
 * Parts of the worker that are nearly always loaded together, by the modules that they start from. Each takes all that
 * those import and no earlier one has. Left to itself the bundler makes many small chunks of them, which weigh more.
 */
const TOGETHER = {
  engines: [
    "config/load",
    "evaluate/body/dynamic",
    "providers/built-in",
    "render/plan",
    "state/write",
    "terraform/options/(drift|targeting)",
    "terraform/resource/(cost|proposed)",
    "terraform/stand-in/(body-uses|stand-ins|uses)",
    "terraform/(walk/given-values|working-directory)",
  ],
  explain: [
    "explain/(explain-plan|causes/differences|draw/storyboard|rules/edits)",
    "explain/read/(changes|eras|sets)",
    "explain/stories/(unknown|untold)",
    "session/session",
    "views/stories",
  ],
  providers: ["providers/create"],
  trail: ["explain/draw/picture", "explain/stepper/(occurrences|remarks|trail)"],
  causes: ["explain/causes/(find-causes|from-suspects|instance-words|repetition)"],
};

export const WORKER_CHUNKS: Rolldown.CodeSplittingGroup[] = [
  // Safari runs a worker's entry again when a lazy chunk imports from it, so what they share has a chunk of its own.
  { name: "simulator", tags: ["$initial"], test: (id) => !id.endsWith(".worker.ts") },
  ...Object.entries(TOGETHER).map(([name, paths]) => ({ name, test: new RegExp(`/(${paths.join("|")})\\.ts$`) })),
];
