import { lazy, useState, type ReactNode } from "react";
import { compareVersions } from "../../core/light.ts";
import { releaseLabel, TERRAFORM } from "../store/releases.ts";
import { useResults } from "../store/results.ts";
import { pickRelease, useScenario } from "../store/work.ts";
import { useMentions } from "../triage/mentions.ts";
import { Boundary } from "../widgets/Boundary.tsx";

const ReleaseDialog = lazy(() => import("./ReleaseDialog.tsx"));

const [OTHER, AUTOMATIC] = ["other", "automatic"];

export function Pickers(): ReactNode {
  const scenario = useScenario();
  const shown = useResults((results) => results.shown);
  const chosen = new Map(Object.entries(scenario.providers ?? {}));
  const mentions = useMentions();
  const known = (name: string): string[] => [
    ...(new Map(shown?.choices).get(name) ?? []),
    ...mentions.flatMap(({ of, version }) => (of === name && version.split(".").length === 3 ? version : [])),
  ];
  return (
    <div className="pickers">
      {shown?.releases.tool === "terraform" && (
        <Picker
          name={TERRAFORM}
          chosen={scenario.terraform}
          resolved={shown.releases.terraform}
          known={known(TERRAFORM)}
        />
      )}
      {Object.entries(shown?.releases.providers ?? {}).map(([name, release]) => (
        <Picker key={name} name={name} chosen={chosen.get(name)} resolved={release} known={known(name)} />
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
  const label = releaseLabel(name);
  const value = chosen ?? resolved;
  const isTofu = (release: string): number => Number(release.startsWith("tofu"));
  const releases = [...new Set([...known, value])].toSorted((a, b) => isTofu(a) - isTofu(b) || compareVersions(b, a));

  function handleChange(option: string): void {
    if (option === OTHER) setTyping(true);
    else pickRelease(name, option === AUTOMATIC ? undefined : option);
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
      <Boundary fallback={null}>
        {typing && <ReleaseDialog name={name} example={resolved} onClose={() => setTyping(false)} />}
      </Boundary>
    </div>
  );
}
