import type { FileRequest } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import { RULEBOOK } from "../explain/index.ts";
import type { Plan } from "../plans/index.ts";
import { load, Session, type Loader, type Memory, type Scenario } from "../session/index.ts";

/** A session that also tells what was planned, and which files were read. */
export class Simulated extends Session {
  readonly requests: FileRequest[] = [];

  static async of(scenario: Scenario, loader: Loader, memory: Memory): Promise<Simulated> {
    const simulated: Simulated = new Simulated(
      scenario,
      await load(scenario, loader, { memory }),
      {
        memory,
        missingVariables: "stand-in",
        onFileRequest: (request) => simulated.requests.push(request),
      },
      RULEBOOK,
    );
    return simulated;
  }

  /** A file may be read only during apply, once the rest of the call is known. */
  readAllFiles(): void {
    this.unlessRefused(() => this.plain().afterApply());
  }

  /** The plan that is explained, which is the real one if there is one. */
  explainedPlan(): Plan | undefined {
    return this.loaded.real?.plan ?? this.planned()?.plan;
  }

  /** What is simulated. Undefined past a limit. */
  planned(): { readonly plan: Plan; readonly configuration?: Configuration } | undefined {
    return this.unlessRefused(() => this.plain().planning);
  }
}
