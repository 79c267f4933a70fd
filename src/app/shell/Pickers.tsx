import { useState, type ReactNode } from "react";
import { compareVersions, NEWEST_RELEASE, normalVersion, notableReleases, releaseId } from "../../core/light.ts";
import { TERRAFORM } from "../store/releases.ts";
import { useResults } from "../store/results.ts";
import { pickRelease, useScenario } from "../store/work.ts";
import { PromptDialog } from "../widgets/PromptDialog.tsx";

const [OTHER, AUTOMATIC] = ["other", "automatic"];

export function Pickers(): ReactNode {
  const scenario = useScenario();
  const shown = useResults((results) => results.shown);
  const chosen = new Map(Object.entries(scenario.providers ?? {}));
  return (
    <div className="pickers">
      {shown?.releases.tool !== "pulumi" && (
        <Picker
          name={TERRAFORM}
          chosen={scenario.terraform}
          resolved={shown?.releases.terraform ?? NEWEST_RELEASE}
          known={notableReleases()}
        />
      )}
      {Object.entries(shown?.releases.providers ?? {}).map(([name, release]) => (
        <Picker
          key={name}
          name={name}
          chosen={chosen.get(name)}
          resolved={release}
          known={shown?.harvested.get(name) ?? []}
        />
      ))}
    </div>
  );
}

interface Props {
  readonly name: string;
  /** What the scenario says, if it says anything. */
  readonly chosen: string | undefined;
  readonly resolved: string;
  readonly known: readonly string[];
}

function Picker({ name, chosen, resolved, known }: Props): ReactNode {
  const [typing, setTyping] = useState(false);
  const label = name === TERRAFORM ? "Terraform" : name;
  const value = chosen ?? resolved;
  const isTofu = (release: string): number => Number(release.startsWith("tofu"));
  const releases = [...new Set([...known, value])].toSorted((a, b) => isTofu(a) - isTofu(b) || compareVersions(b, a));

  function handleChange(option: string): void {
    if (option === OTHER) setTyping(true);
    else pickRelease(name, option === AUTOMATIC ? undefined : option);
  }

  function handleSubmit(text: string): string | undefined {
    const release = name === TERRAFORM ? releaseId(text) : normalVersion(text);
    if (release) pickRelease(name, release);
    return release ? undefined : `That is no release number. Write one like ${resolved}.`;
  }

  return (
    <div className="picker">
      <span aria-hidden>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => handleChange(event.target.value)}>
        {releases.map((release) => (
          <option key={release} value={release}>
            {release}
          </option>
        ))}
        <option value={OTHER}>Other…</option>
        {chosen && <option value={AUTOMATIC}>As pinned</option>}
      </select>
      {typing && (
        <PromptDialog
          title={`Another release of ${label}`}
          label="Release number"
          hint={`Any number will do${name === TERRAFORM ? ", or tofu-1.10.0 for OpenTofu" : ""}. One that was not recorded behaves like the nearest that was, and the assumptions say so.`}
          confirm="Use it"
          onSubmit={handleSubmit}
          onClose={() => setTyping(false)}
        />
      )}
    </div>
  );
}
