/**
 * A button may go with what it did, as a fix does. The focus would then fall back to the top of the page, so it is
 * given to the nearest thing that held the button and is still there.
 */
export function keepFocus(): void {
  /** The element that has the focus, and all that hold it. */
  let focused: HTMLElement[] = [];
  addEventListener(
    "focusin",
    (event) => (focused = event.composedPath().filter((node) => node instanceof HTMLElement)),
  );

  function restore(): void {
    if (focused[0]?.isConnected !== false) return;
    const holder = focused.find((element) => element.checkVisibility());
    focused = [];
    if (!holder || document.activeElement !== document.body || !document.hasFocus()) return;
    if (!holder.hasAttribute("tabindex")) {
      holder.tabIndex = -1;
      holder.addEventListener("blur", () => holder.removeAttribute("tabindex"), { once: true });
    }
    holder.focus({ preventScroll: true });
  }

  // The page's own code gets its turn to move the focus first.
  const observer = new MutationObserver(() => focused[0]?.isConnected === false && setTimeout(restore));
  observer.observe(document.body, { childList: true, subtree: true });
}
