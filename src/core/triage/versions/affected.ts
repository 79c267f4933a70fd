import type { Finding } from "../../explain/index.ts";
import type { Loader, Releases, Session } from "../../session/index.ts";
import { FixChecker, SMALL } from "../fixes/check.ts";
import { isRebuilt } from "../repair/rebuild.ts";
import type { Axis, Progress } from "../results.ts";
import { localAddress } from "../simulation.ts";
import { sweep } from "./sweep.ts";

/** The tools whose release can matter to a finding. None does to a mistake in the configuration. */
export function axesFor(
  { layer, address, fixes, basis }: Pick<Finding, "layer" | "address" | "fixes" | "basis">,
  { tool, providers }: Releases,
): Axis[] {
  const provider =
    tool === "pulumi"
      ? "pulumi-aws"
      : localAddress(address)
          .replace(/^data\./, "")
          .split("_")[0]!;
  const isTerraforms = tool === "terraform" && (layer === "Terraform" || fixes.some(({ terraform }) => terraform));
  const isProviders = (layer !== "Terraform" && layer !== "configuration") || fixes.some((fix) => fix.providers);
  if (basis !== "simulated") return [];
  return [
    ...(isTerraforms ? ["terraform"] : []),
    ...(isProviders && Object.hasOwn(providers, provider) ? [provider] : []),
  ];
}

/** Sentences on the releases that have a finding. They are tried on the part of the scenario that it needs. */
export async function affectedReleases(
  session: Session,
  finding: Finding,
  loader: Loader,
  progress?: Progress,
): Promise<string[]> {
  const axes = axesFor(finding, session.releases()).filter(
    (axis) => axis === "terraform" || session.choices(axis).length > 1,
  );
  if (axes.length === 0 || isRebuilt(session.pinned())) return [];
  const { scenario, size } = new FixChecker(session, loader).slice(finding.address);
  const sentences: string[] = [];
  for (const axis of size > SMALL ? [] : axes) {
    const { summary, points } = await sweep(scenario, axis, loader, { finding, progress });
    if (summary && points.some(({ status }) => status === "affected")) sentences.push(summary);
  }
  return sentences;
}
