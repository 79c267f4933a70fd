import "../base.css";
import { watchDeployment } from "../shell/deployment.ts";
import { mount } from "../shell/mount.ts";
import { chooseTheme } from "../store/theme.ts";
import { Embed } from "./Embed.tsx";
import { talkToHost } from "./frame.ts";
import { noticeReader, openAddress, reloadUnlessEdited } from "./opening.ts";

chooseTheme(new URLSearchParams(location.search).get("theme"));
watchDeployment(reloadUnlessEdited);
mount(<Embed />);
talkToHost();
addEventListener("hashchange", () => void openAddress());
for (const type of ["click", "keydown", "input"]) addEventListener(type, noticeReader, { capture: true });
void openAddress();
