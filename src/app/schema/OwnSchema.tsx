import { useState, type ReactNode } from "react";
import { messageOf } from "../store/notices.ts";
import { ask } from "../store/results.ts";
import { changeScenario, currentScenario, useScenario } from "../store/work.ts";

/** Resolves to what is wrong with the text, if anything. */
async function loadSchemas(text: string): Promise<string | undefined> {
  const read = await ask(async (api) => api.browsing.readOwnSchemas(text));
  if ("problem" in read) return read.problem;
  const kept = read.cut ? " It is large, so only the types in use were kept: load it again when you use others." : "";
  changeScenario({ ...currentScenario(), schemas: read.schemas }, `Your schema is loaded.${kept}`);
  return undefined;
}

export function OwnSchema(): ReactNode {
  const scenario = useScenario();
  const [problem, setProblem] = useState<string>();
  const providers = Object.keys(scenario.schemas?.provider_schemas ?? {});

  function handleFile(file: File | undefined): void {
    file
      ?.text()
      .then(loadSchemas)
      .then(setProblem, (cause: unknown) => setProblem(messageOf(cause)));
  }

  return (
    <>
      <p>
        For a provider that whyplan does not know, run <code>terraform providers schema -json &gt; schema.json</code>{" "}
        and load the file. It stays in your browser, and a link carries only the types in use.
      </p>
      <label className="field">
        Schema file
        <input type="file" accept=".json,application/json" onChange={(event) => handleFile(event.target.files?.[0])} />
      </label>
      {problem && (
        <p className="callout problem" role="alert">
          {problem}
        </p>
      )}
      {providers.length > 0 && (
        <div className="row">
          <p className="grow wraps">Loaded: {providers.join(", ")}</p>
          <button
            type="button"
            className="small"
            onClick={() => changeScenario({ ...scenario, schemas: undefined }, "Your schema is removed.")}
          >
            Remove
          </button>
        </div>
      )}
    </>
  );
}
