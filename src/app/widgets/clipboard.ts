/**
 * False if the browser refuses. Call it straight from the click, with a promise if the text is not ready: Safari
 * allows no write after a wait.
 */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  try {
    if (typeof text !== "string" && navigator.vendor.startsWith("Apple")) {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      // In Safari, Monaco begins a write of its own at each click, and the later write cancels the earlier.
      await new Promise((resolve) => setTimeout(resolve));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } else await navigator.clipboard.writeText(await text);
    return true;
  } catch {
    return false;
  }
}
