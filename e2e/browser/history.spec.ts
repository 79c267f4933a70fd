import type { Page } from "@playwright/test";
import { appOn, type App } from "./app.ts";
import { expect, linkTo, output, test, VPN } from "./fixtures.ts";

// WHYPLAN_SEEDS=2,3,4 tries other orders.
const SEEDS = (process.env.WHYPLAN_SEEDS ?? "1").split(",").map(Number);

function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  let state = seed * 2_654_435_761;
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0);
  return items
    .map((item) => ({ item, key: random() }))
    .toSorted((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** All that the History lists of all drafts show. A revision's preview has the lines that it added. */
async function everythingKept(app: App): Promise<string> {
  await app.button("Drafts").click();
  await expect(app.dialog.getByRole("listitem").first()).toBeVisible();
  const drafts = await app.dialog.getByRole("listitem").count();
  let kept = "";
  for (let index = 0; index < drafts; index++) {
    if (index > 0) await app.button("Drafts").click();
    await app.dialog.getByRole("listitem").nth(index).getByRole("button").first().click();
    await expect(app.dialog).toBeHidden();
    await app.button("History").click();
    await expect(app.dialog.getByRole("listitem").first()).toBeVisible();
    kept += await app.dialog.innerText();
    await app.button("Close").click();
  }
  return kept;
}

for (const seed of SEEDS) {
  test(`every text comes back after a mix of edits, fixes, files, links, reloads and tabs (seed ${seed})`, async ({
    context,
    page,
    site,
  }) => {
    test.slow();
    const entered: string[] = [];
    const word = () => entered[entered.push(`entered-${entered.length}-text`) - 1]!;
    const tabs: Page[] = [page];
    let app = appOn(page);
    const pasteWithFinding = () => app.paste(`# ${word()}\n${VPN}`);

    const ACTIONS: Record<string, () => Promise<unknown>> = {
      type: async () => {
        await app.append("\n");
        await app.page.keyboard.type(`# ${word()}`);
      },
      "type and erase": async () => {
        await app.append(`\n# ${word()}`);
        for (let key = 0; key < 12; key++) await app.page.keyboard.press("Backspace");
      },
      paste: () => app.paste(output("pasted", `"${word()}"`)),
      fix: async () => {
        await app.drop({ "main.tf": `# ${word()}\n${VPN}` });
        await app.button("Try aws 4.0.0").click();
      },
      "add a file twice": async () => {
        for (const text of [word(), word()]) {
          await app.drop({ "notes.txt": text });
          await expect(app.source).toContainText(text);
        }
      },
      "delete a file": async () => {
        await app.button("Rename or delete").click();
        await app.dialog
          .getByRole("button", { name: /^Delete/ })
          .last()
          .click();
        await app.append("#");
      },
      undo: () => app.button("Undo the last change").click({ force: true }),
      link: async () => {
        await app.page.goto(site.url + linkTo(output("linked", `"${entered.length}"`)));
        await expect(app.plan).toContainText(`linked = "${entered.length}"`);
        await app.append(`# ${word()}`);
      },
      "cut link": async () => {
        await app.page.goto(site.url + linkTo(VPN).slice(0, -20));
        await expect(app.notices).toContainText("cut short");
      },
      "reload after a key": async () => {
        await app.append(`\n# ${word()}`);
        await app.page.reload();
      },
      "other tab": async () => {
        if (tabs.length === 1) await tabs[tabs.push(await context.newPage()) - 1]!.goto(site.url);
        app = appOn(tabs.find((tab) => tab !== app.page)!);
        await app.page.bringToFront();
        await pasteWithFinding();
      },
    };

    await page.goto(site.url);
    await pasteWithFinding();
    for (const name of shuffled([...Object.keys(ACTIONS), "type", "other tab", "undo"], seed))
      await test.step(name, ACTIONS[name]!);
    await app.button("Drafts").click();
    await expect(app.dialog.getByRole("listitem").first()).toBeVisible();
    for (const tab of tabs) await tab.close();

    const later = appOn(await context.newPage());
    await later.page.goto(site.url);
    const kept = await everythingKept(later);
    expect(entered.filter((text) => !kept.includes(text))).toEqual([]);
  });
}
