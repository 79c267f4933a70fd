import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";

/** Every answer that a release has given, by question. A stopped harvest resumes from it, and so does a better reading of the answers. */
export class Answers {
  private readonly file: string;
  private readonly known = new Map<string, string>();

  constructor(file: string) {
    this.file = file;
    // An answer begins with its line break and ends with a tab, so one that was cut short is passed over.
    for (const line of existsSync(file) ? readFileSync(file, "utf8").split("\n") : []) {
      const [key, answer, end] = line.split("\t");
      if (end !== undefined) this.known.set(key!, answer!);
    }
  }

  async to<Answer>(question: readonly (string | Uint8Array)[], ask: () => Promise<Answer>): Promise<Answer> {
    const key = question.reduce((hash, part) => hash.update(part).update("\0"), createHash("sha1")).digest("base64");
    if (!this.known.has(key)) {
      this.known.set(key, JSON.stringify(await ask()));
      appendFileSync(this.file, `\n${key}\t${this.known.get(key)}\t`);
    }
    return JSON.parse(this.known.get(key)!) as Answer;
  }
}
