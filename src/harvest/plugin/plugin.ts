import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import { Client, credentials } from "@grpc/grpc-js";
import { methodOf, type Call, type Calls } from "./protocol.ts";

/** The same in every provider: it only tells the program that it was not started by hand. */
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
};

/** A running provider. */
export class Plugin {
  private readonly child: ChildProcess;
  private readonly client: Client;
  private readonly protocol: number;

  private constructor(child: ChildProcess, greeting: string) {
    const [, protocol, , socket] = greeting.split("|");
    this.child = child;
    this.protocol = Number(protocol);
    this.client = new Client(`unix:${socket}`, credentials.createInsecure(), {
      "grpc.max_receive_message_length": -1,
      "grpc.enable_channelz": 0,
    });
  }

  /** The provider sees no variable but the given ones, so never a maintainer's credentials. */
  static async start(program: string, environment: Readonly<Record<string, string>>): Promise<Plugin> {
    if (Object.keys(networkInterfaces()).some((name) => name !== "lo"))
      throw new Error("A provider may run only in an empty network namespace.");
    const child = spawn(program, {
      env: { ...HANDSHAKE, ...environment },
      cwd: environment.HOME,
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(child.stdout)) return new Plugin(child, line);
    throw new Error(`${program} ended without a greeting`);
  }

  get pid(): number {
    return this.child.pid!;
  }

  /** Rejects if the provider dies, as it does on a panic, or takes longer than `seconds`. */
  call<Name extends Call>(name: Name, request: Calls[Name][0], seconds = 300): Promise<Calls[Name][1]> {
    const { path, requestSerialize, responseDeserialize } = methodOf(this.protocol, name);
    return new Promise((resolve, reject) => {
      this.client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        { deadline: Date.now() + seconds * 1000 },
        (failure, answer) => (failure ? reject(failure) : resolve(answer as Calls[Name][1])),
      );
    });
  }

  async stop(): Promise<void> {
    this.client.close();
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }
}
