import { notify } from "../store/notices.ts";
import { useResults } from "../store/results.ts";

/** The script that this page began with. Its name holds a hash of all the code, so it tells one build from another. */
export function entryScript(): string {
  return document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
}

/** The page that the server now gives is of another build. */
async function isReplaced(): Promise<boolean> {
  const response = await fetch(location.pathname, { cache: "reload" });
  return response.ok && !(await response.text()).includes(entryScript());
}

/** A new deployment takes away the files that an open tab has yet to load. `reload` must keep the user's work. */
export function watchDeployment(reload: () => void): void {
  async function recover(): Promise<void> {
    if (await isReplaced().catch(() => false)) return reload();
    const text = "A part of whyplan could not be loaded. Check the connection and reload: your work is kept.";
    return notify({ id: "deployment", tone: "problem", text, action: { label: "Reload", run: reload } });
  }

  addEventListener("vite:preloadError", () => void recover());
  useResults.subscribe(({ failure }, before) => {
    if (failure && failure !== before.failure)
      isReplaced().then(
        (replaced) => replaced && reload(),
        () => {},
      );
  });
}
