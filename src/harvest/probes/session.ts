import type { SchemaMode } from "../../core/harvest.ts";
import { pack, unpack, type Body } from "../plugin/data.ts";
import { Plugin } from "../plugin/plugin.ts";
import { SEVERITY_ERROR, VALIDATE, type Call, type Calls, type WireDiagnostic } from "../plugin/protocol.ts";
import type { Answers } from "./answers.ts";

const SECONDS_FOR_A_CALL = 15;

export interface Planned {
  readonly planned: Body;
  /** Attribute names joined by dots. */
  readonly replace: readonly string[];
}

/** `crashed`: the provider panicked or hung, and had to be started again. */
export interface Refusal {
  readonly errors: readonly string[];
  readonly crashed?: boolean;
}

/** What the probes ask of a provider. Bodies are complete. */
export interface Asking {
  validate(mode: SchemaMode, type: string, config: Body): Promise<Refusal>;
  /** Another `attempt` asks the same question anew. */
  plan(type: string, prior: Body | null, proposed: Body, config: Body, attempt?: number): Promise<Planned | Refusal>;
}

export interface Launch {
  readonly program: string;
  readonly environment: Readonly<Record<string, string>>;
  /** Without it the provider is not configured, and can only validate. */
  readonly config?: Body;
}

/** A configured provider, started when the first question comes that it has not answered before. One call is in flight at a time. */
export class Session implements Asking {
  private readonly launch: Launch;
  private readonly answers: Answers;
  private plugin: Plugin | undefined;

  constructor(launch: Launch, answers: Answers) {
    this.launch = launch;
    this.answers = answers;
  }

  validate(mode: SchemaMode, type: string, written: Body): Promise<Refusal> {
    const config = pack(written);
    return this.answers.to([mode, type, config.msgpack], async () => {
      const answer = await this.call(VALIDATE[mode], { type, config });
      return answer ? { errors: errorsIn(answer.diagnostics) } : CRASHED;
    });
  }

  async plan(type: string, prior: Body | null, proposed: Body, config: Body, attempt = 0): Promise<Planned | Refusal> {
    const request = { type, prior: pack(prior), proposed: pack(proposed), config: pack(config) };
    const question = [`plan ${attempt}`, type, request.prior.msgpack, request.proposed.msgpack, request.config.msgpack];
    const stored = await this.answers.to<Refusal | { planned: string; replace: string[] }>(question, async () => {
      const answer = await this.call("Plan", request);
      if (!answer) return CRASHED;
      const errors = errorsIn(answer.diagnostics);
      if (errors.length > 0 || !answer.planned) return { errors };
      const replace = answer.replace.map(({ steps }) => steps.flatMap(({ name }) => name ?? []).join("."));
      return { planned: Buffer.from(answer.planned.msgpack).toString("base64"), replace };
    });
    return "errors" in stored ? stored : { ...stored, planned: unpack(Buffer.from(stored.planned, "base64")) as Body };
  }

  async stop(): Promise<void> {
    await this.plugin?.stop();
    this.plugin = undefined;
  }

  private async call<Name extends Call>(name: Name, request: Calls[Name][0]): Promise<Calls[Name][1] | undefined> {
    const plugin = this.plugin ?? (await this.start());
    try {
      return await plugin.call(name, request, SECONDS_FOR_A_CALL);
    } catch {
      await this.stop();
      return undefined;
    }
  }

  private async start(): Promise<Plugin> {
    const plugin = (this.plugin = await Plugin.start(this.launch.program, this.launch.environment));
    if (!this.launch.config) return plugin;
    const written = pack(this.launch.config);
    const { config = written } = await plugin.call("Prepare", { config: written });
    const errors = errorsIn((await plugin.call("Configure", { terraformVersion: "1.15.5", config })).diagnostics);
    if (errors.length > 0) throw new Error(`The provider refused its configuration: ${errors.join("; ")}`);
    return plugin;
  }
}

const CRASHED: Refusal = { errors: [], crashed: true };

function errorsIn(diagnostics: readonly WireDiagnostic[]): string[] {
  const errors = diagnostics.filter(({ severity }) => severity === SEVERITY_ERROR);
  // Long probes come back in the message.
  return errors.map(({ summary = "", detail = "" }) => `${summary}\n${detail}`.trim().replaceAll(/x{100,}/g, ""));
}
