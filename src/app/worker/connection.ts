import { wrap, type Remote } from "comlink";
import type { Api } from "./core.worker.ts";
import CoreWorker from "./core.worker.ts?worker";

/** One worker that runs the core. store/scheduler.ts decides what each does. */
export class Connection {
  private readonly worker = new CoreWorker();
  private readonly api = wrap<Api>(this.worker);
  private readonly waiting = new Set<(reason: Error) => void>();
  private ended: Error | undefined;

  constructor() {
    this.worker.addEventListener("error", () => this.close("The simulator could not be loaded, or has crashed."));
    // Without locks, as on plain http, a death goes unnoticed until a question times out.
    this.watch().catch(() => {});
  }

  get closed(): boolean {
    return this.ended !== undefined;
  }

  /** Rejects if the worker dies first, or gives no answer within `seconds`. */
  ask<Answer>(question: (api: Remote<Api>) => Promise<Answer>, seconds = 60): Promise<Answer> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.close("The simulator stopped answering."), seconds * 1000);
      this.waiting.add(reject);
      question(this.api)
        .finally(() => {
          clearTimeout(timer);
          this.waiting.delete(reject);
        })
        .then(resolve, reject);
    });
  }

  close(reason = "The simulator was stopped."): void {
    this.ended ??= new Error(reason);
    this.worker.terminate();
    for (const reject of this.waiting) reject(this.ended);
  }

  /** A worker that is killed sends no event, but its locks are released. */
  private async watch(): Promise<void> {
    const name = `whyplan-worker-${crypto.randomUUID()}`;
    await this.api.holdLock(name);
    await navigator.locks.request(name, () => this.close("The simulator has stopped."));
  }
}
