/** `npm run fuzz -- TARGET --minutes N --seed N` feeds one of our parsers with damaged copies of the project's own files. */
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Random } from "../differential/random.ts";
import { mutant, shrunk } from "./mutate.ts";
import { failureOf, TARGETS } from "./targets.ts";

/** Of processor time, so that a busy machine raises no alarm. */
const MOST_SECONDS = 2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, minutes: { type: "string", default: "10" } },
});
const [name = ""] = positionals;
const target = TARGETS.get(name);
if (!target) throw new Error(`Name one of: ${[...TARGETS.keys()].join(", ")}.`);

/** As JSON, since an input may hold half a character. The test beside this file replays each. */
function keep(text: string, what: string): void {
  const folder = new URL(`fixtures/${name}/`, import.meta.url);
  const file = new URL(`${createHash("sha1").update(text).digest("hex").slice(0, 8)}.json`, folder);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `${JSON.stringify(text)}\n`);
  console.log(`${file.pathname}: ${what}`);
}

function placeOf(failure: Error | undefined): string | undefined {
  return failure && (failure.stack?.match(/^ +at .*\.ts.*/m)?.[0] ?? failure.name);
}

const random = new Random(Number(values.seed));
const samples = target.samples();
const places = new Set<string>();
const end = Date.now() + Number(values.minutes) * 60_000;
let [inputs, slow] = [0, 0];
for (; Date.now() < end; inputs++) {
  const text = mutant(random, samples);
  const start = process.cpuUsage();
  const failure = await failureOf(target, text);
  const seconds = process.cpuUsage(start).user / 1e6;
  const place = placeOf(failure);
  if (place && !places.has(place)) {
    places.add(place);
    keep(
      await shrunk(text, async (shorter) => placeOf(await failureOf(target, shorter)) === place),
      `${failure!.message}\n${place}`,
    );
  } else if (seconds > MOST_SECONDS && slow++ < 3) keep(text, `took ${seconds.toFixed(1)} s`);
}
console.log(
  `${name}: ${inputs} inputs from ${samples.length} samples; ${places.size} distinct failures, ${slow} slow.`,
);
process.exitCode = places.size + slow > 0 ? 1 : 0;
