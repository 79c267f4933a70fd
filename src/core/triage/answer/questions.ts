import { hasCode, STATE_FILE, type Scenario } from "../../session/index.ts";
import { NOT_SHOWN } from "../repair/assembly.ts";
import { readVersions } from "../text/versions.ts";
import type { Post } from "./posts.ts";

/** What a report lacks that could settle it. */
export function questionsFor(scenario: Scenario, posts: readonly Post[], hasCauses: boolean): string[] {
  // Causes answer a plan that nobody says is wrong.
  if (hasCauses && !posts.some(({ said, output }) => said.recurs || output.errors.length > 0)) return [];
  const versions = readVersions(posts);
  const changes = posts.flatMap(({ output }) => output.plans.flatMap((plan) => plan.resources));
  const hasOutput = changes.length > 0 || posts.some(({ output }) => output.errors.length > 0);
  const existing = changes.find(({ action }) => action !== "create" && action !== "read");
  const asks = [
    !versions.pulumiAws &&
      (!versions.terraform || versions.providers.size === 0) &&
      "The output of `terraform version` after `terraform init`, which lists the providers too.",
    !hasCode(scenario) &&
      "The configuration of the resources concerned, with the variables and modules that feed them.",
    Object.keys(scenario.files).some((path) => path.endsWith(NOT_SHOWN)) &&
      "The declarations that the configuration refers to and the report does not show.",
    !hasOutput && "The whole output of `terraform plan -no-color`, and what was expected instead.",
    existing &&
      !(STATE_FILE in scenario.files) &&
      "What `terraform state show` prints for the resource that changes, with secrets taken out.",
    existing && !posts[0]!.said.recurs && "Whether the same change comes back in the plan straight after an apply.",
  ].filter((ask) => typeof ask === "string");
  return asks.length > 0
    ? asks
    : ["A log from a run with `TF_LOG=debug`, which shows what the provider sent and what the API answered."];
}
