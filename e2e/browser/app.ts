import { expect, type FrameLocator, type Page } from "@playwright/test";

/** The regions and buttons that the page and the embed share, by their accessible names. */
export function partsOf(root: Page | FrameLocator) {
  const region = (name: string) => root.getByRole("region", { name, exact: true });
  return {
    region,
    source: region("Configuration"),
    plan: region("Plan"),
    findings: region("Findings"),
    steps: region("Steps"),
    caption: region("Steps").locator(".caption"),
    stage: region("Steps").getByRole("tab", { selected: true }),
    line: (text: string | RegExp) => root.locator(".printout .line", { hasText: text }),
    button: (name: string | RegExp) => root.getByRole("button", { name, exact: true }),
    tab: (name: string | RegExp) => root.getByRole("tab", { name, exact: true }),
    column: (title: string | RegExp) => region("Steps").getByRole("list", { name: title }).getByRole("listitem"),
  };
}

export function appOn(page: Page) {
  const parts = partsOf(page);
  const editor = page.locator(".monaco-editor .view-lines");
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  return {
    ...parts,
    page,
    editor,
    clipboard,
    dialog: page.getByRole("dialog"),
    notices: page.locator(".notices"),
    picker: (name: string) => page.getByRole("combobox", { name }),

    /** Replaces the open file through the clipboard. */
    async paste(text: string) {
      await editor.click();
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.press("ControlOrMeta+V");
    },

    async append(text: string) {
      await editor.click();
      await page.keyboard.press("ControlOrMeta+End");
      await page.keyboard.insertText(text);
    },

    /** A file's exact text, which the editor draws only in part. */
    async text() {
      await editor.click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.press("ControlOrMeta+C");
      await page.keyboard.press("ControlOrMeta+End");
      return clipboard();
    },

    async drop(files: Record<string, string>) {
      const dataTransfer = await page.evaluateHandle((texts) => {
        const transfer = new DataTransfer();
        for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
        return transfer;
      }, files);
      await parts.source.dispatchEvent("drop", { dataTransfer });
    },

    async share() {
      await parts.button("Share").click();
      await expect(page.getByText("Link copied")).toBeVisible();
      return clipboard();
    },
  };
}

export type App = ReturnType<typeof appOn>;
