import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { connect, type ClientHttp2Session } from "node:http2";
import { createConnection } from "node:net";
import { networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import { methodOf, type Call, type Calls } from "./protocol.ts";

/** The same in every provider: it only tells the program that it was not started by hand. */
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
};

/** A gRPC message follows a flag byte and its length. */
const PREFIX = 5;

/** A running provider. Its calls are plain HTTP/2 requests: a gRPC client would cost more for each than the provider does. */
export class Plugin {
  private readonly child: ChildProcess;
  private readonly client: ClientHttp2Session;
  private readonly protocol: number;

  private constructor(child: ChildProcess, greeting: string) {
    const [, protocol, , socket] = greeting.split("|");
    this.child = child;
    this.protocol = Number(protocol);
    // A broken connection also fails the call in flight, which reports it.
    this.client = connect("http://localhost", { createConnection: () => createConnection(socket!) }).on(
      "error",
      () => {},
    );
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
  async call<Name extends Call>(name: Name, request: Calls[Name][0], seconds = 300): Promise<Calls[Name][1]> {
    const { path, encode, decode } = methodOf(this.protocol, name);
    const message = encode(request);
    const prefix = Buffer.alloc(PREFIX);
    prefix.writeUInt32BE(message.length, 1);
    const stream = this.client.request({
      ":method": "POST",
      ":path": path,
      "content-type": "application/grpc",
      te: "trailers",
    });
    const timer = setTimeout(() => stream.destroy(new Error(`${name} took too long`)), seconds * 1000);
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => chunks.push(chunk)).end(Buffer.concat([prefix, message]));
    await once(stream, "close").finally(() => clearTimeout(timer));
    if (chunks.length === 0) throw new Error(`${name} got no answer`);
    return decode(Buffer.concat(chunks).subarray(PREFIX));
  }

  async stop(): Promise<void> {
    this.client.destroy();
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  }
}
