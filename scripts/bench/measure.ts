import { fork, type ChildProcess, type Serializable } from "node:child_process";
import { once } from "node:events";
import type { Measured, Task } from "./subject.ts";

const SUBJECT = new URL("subject.ts", import.meta.url);

/** Throws if the process dies, as it does when it runs out of memory. */
async function answerTo(subject: ChildProcess, message: Serializable): Promise<Measured | null> {
  const died = new AbortController();
  const abort = (): void => died.abort("The measured process failed.");
  subject.once("close", abort).send(message);
  const [answer] = (await once(subject, "message", { signal: died.signal })) as [Measured | null];
  subject.off("close", abort);
  return answer;
}

/** Each task has a process of its own, and only one of them runs at a time. All must take the same number of turns. */
export async function measureInTurns(tasks: readonly Task[], flags: readonly string[] = []): Promise<Measured[]> {
  const subjects = tasks.map(() => fork(SUBJECT, { execArgv: ["--import", "tsx", "--expose-gc", ...flags] }));
  const results: Measured[] = [];
  try {
    for (let turn = 0; results.length < tasks.length; turn++) {
      for (const [index, subject] of subjects.entries()) {
        const answer = await answerTo(subject, turn === 0 ? tasks[index]! : "Go on.");
        if (answer) results.push(answer);
      }
    }
    return results;
  } finally {
    for (const subject of subjects) subject.kill();
  }
}

export async function measure(task: Task, flags?: readonly string[]): Promise<Measured> {
  return (await measureInTurns([task], flags))[0]!;
}
