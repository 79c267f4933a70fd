import type { FileRequest } from "../base/index.ts";
import type { Configuration } from "../config/index.ts";
import type { Plan } from "../plans/index.ts";
import { load, Session, type Loader, type Scenario } from "../session/index.ts";

/** A session that also tells what was planned, and which files were read. */
export class Simulated extends Session {
  readonly requests: FileRequest[] = [];

  static async of(scenario: Scenario, loader: Loader): Promise<Simulated> {
    const simulated: Simulated = new Simulated(scenario, await load(scenario, loader), {
      missingVariables: "stand-in",
      onFileRequest: (request) => simulated.requests.push(request),
    });
    return simulated;
  }

  /** Undefined past a limit. */
  planned(): { readonly plan: Plan; readonly configuration?: Configuration } | undefined {
    return this.unlessRefused(() => this.plain().planning);
  }
}
