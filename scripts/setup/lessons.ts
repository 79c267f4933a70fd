import { fileURLToPath } from "node:url";
import { openingOf, type Opening } from "../../src/views/opening.ts";
import { diskLoader } from "../../src/cli/disk-loader.ts";
import type { Lesson } from "../../src/lessons/index.ts";

export { LESSONS } from "../../src/lessons/index.ts";

const loader = diskLoader(fileURLToPath(new URL("../../public/schemas", import.meta.url)));

export function openingOfLesson({ scenario, step }: Lesson): Promise<Opening> {
  return openingOf({ scenario, step }, loader);
}
