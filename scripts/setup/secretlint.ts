import type { Plugin } from "vite";

const NOTHING = "\0no-path";

/** secretlint's rules import `node:path` for the one of them that whyplan does not run. Without it they run anywhere. */
export function secretlintWithoutNode(): Plugin {
  return {
    name: "whyplan:secretlint",
    enforce: "pre",
    resolveId: (source, importer) =>
      source === "node:path" && importer?.includes("@secretlint") ? NOTHING : undefined,
    load: (id) => (id === NOTHING ? "export default {};" : undefined),
  };
}
