import type { Finding } from "../../explain/index.ts";
import type { Releases } from "../../session/index.ts";
import type { Axis } from "../results.ts";

/** The tools whose release can matter to a finding. None does to a mistake in the configuration. */
export function axesFor(
  { layer, address, fixes, basis }: Pick<Finding, "layer" | "address" | "fixes" | "basis">,
  { tool, providers }: Releases,
): Axis[] {
  const provider = tool === "pulumi" ? "pulumi-aws" : (/([a-z\d]+)_\w+\.[\w-]+(?:\[.*\])?$/.exec(address)?.[1] ?? "");
  const isTerraforms = tool === "terraform" && (layer === "Terraform" || fixes.some(({ terraform }) => terraform));
  const isProviders = (layer !== "Terraform" && layer !== "configuration") || fixes.some((fix) => fix.providers);
  if (basis !== "simulated") return [];
  return [
    ...(isTerraforms ? ["terraform"] : []),
    ...(isProviders && Object.hasOwn(providers, provider) ? [provider] : []),
  ];
}
