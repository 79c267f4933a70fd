import "../base.css";
import { readFragment } from "../drafts/fragment.ts";
import { watchDeployment } from "../shell/deployment.ts";
import { mount } from "../shell/mount.ts";
import { messageOf, notify } from "../store/notices.ts";
import { chooseTheme } from "../store/theme.ts";
import { showWork } from "../store/work.ts";
import { Embed } from "./Embed.tsx";

async function open(): Promise<void> {
  const opened = await readFragment(location.hash).catch((cause: unknown) => ({ problem: messageOf(cause) }));
  if ("problem" in opened) notify({ id: "link", tone: "problem", text: opened.problem });
  else showWork(opened.work, opened);
}

/** Any page may be the host: a height is no secret, and a theme is harmless. See docs/embedding.md. */
function talkToHost(): void {
  const root = document.getElementById("root")!;
  const tellHeight = (): void =>
    parent.postMessage({ type: "whyplan:height", height: Math.ceil(root.getBoundingClientRect().height) }, "*");
  new ResizeObserver(tellHeight).observe(root);
  addEventListener("message", ({ source, data }: MessageEvent<{ type?: unknown; theme?: unknown } | null>) => {
    if (source !== parent || data?.type !== "whyplan:theme") return;
    chooseTheme(data.theme);
    tellHeight();
  });
}

chooseTheme(new URLSearchParams(location.search).get("theme"));
watchDeployment(() => location.reload());
mount(<Embed />);
talkToHost();
addEventListener("hashchange", () => void open());
void open();
