import { parseTypeKey, PROVIDER_KEY } from "../../core/harvest.ts";
import type { HarvestedType } from "../model.ts";
import type { Store, StoredRelease } from "./store.ts";

const COLUMNS = [
  "Release",
  "Resources",
  "Data sources",
  "Framework",
  "Partly probed",
  "Bare",
  "Borrows from",
  "Validators",
];

/** The table in docs/harvest.md. */
export function coverageTable(store: Store): string {
  const rows = Object.keys(store.catalog()).flatMap((provider) =>
    store.load(provider).map((release) => rowOf(provider, release)),
  );
  return [COLUMNS, COLUMNS.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function rowOf(provider: string, { version, borrows, lacksValidators, harvest }: StoredRelease): (string | number)[] {
  const types = [...harvest].filter(([key]) => key !== PROVIDER_KEY);
  const resources = types.filter(([key]) => parseTypeKey(key).mode === "managed").map(([, type]) => type);
  const count = (test: (type: HarvestedType) => unknown) => resources.filter(test).length;
  const partly = borrows ? "" : count(({ coverage }) => coverage === "partly");
  return [
    `${provider} ${version}`,
    resources.length,
    types.filter(([key]) => parseTypeKey(key).mode === "data").length,
    count(({ framework }) => framework),
    partly,
    count(({ coverage }) => coverage === "bare"),
    borrows ?? "",
    lacksValidators ? "" : "yes",
  ];
}
