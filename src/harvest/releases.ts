import type { Release } from "./model.ts";

/** Where an older major version stops short of its last release, that is the last one on conda-forge. */
const RELEASES: Record<string, { probed: string; borrowing?: string }> = {
  aws: {
    probed: "6.46.0 3.55.0 4.0.0 2.70.0 3.0.0 3.35.0 3.37.0 4.67.0 5.100.0",
    borrowing: "2.30.0 2.62.0 3.19.0 3.74.1 4.11.0 4.14.0 4.23.0 5.16.0 5.31.0 5.50.0 6.0.0 6.20.0",
  },
  google: { probed: "7.33.0", borrowing: "5.42.0 6.49.2" },
  azurerm: { probed: "4.74.0", borrowing: "2.99.0 3.62.1" },
  kubernetes: { probed: "3.1.0" },
  local: { probed: "2.9.0" },
  null: { probed: "3.3.0" },
  random: { probed: "3.9.0" },
  time: { probed: "0.14.0" },
  tls: { probed: "4.3.0" },
};

/** What `npm run harvest` brings into an empty public/schemas. A release comes after those that it may borrow from. */
export const STANDARD_RELEASES: readonly Release[] = Object.entries(RELEASES).flatMap(
  ([provider, { probed, borrowing }]) => [
    ...probed.split(" ").map((version) => ({ provider, version, probed: true })),
    ...(borrowing?.split(" ") ?? []).map((version) => ({ provider, version, probed: false })),
  ],
);
