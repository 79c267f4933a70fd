import { expect, test } from "vitest";
import { loader } from "../core/session/simulate.testing.ts";
import { packOpening } from "./pack-opening.ts";

const hashes = (count) => ({
  scenario: { files: { "main.tf": `output "a" { value = [for n in range(${count}) : sha512(n)] }` } },
});

test("an opening that would swamp the host's page is left out", async () => {
  expect(await packOpening(hashes(100), "", loader)).toMatch(/^[\w-]+$/);
  expect(await packOpening(hashes(1000), "", loader)).toBeUndefined();
});
