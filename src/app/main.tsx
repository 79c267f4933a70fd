import { createRoot } from "react-dom/client";
import "./base.css";
import { startPlanning } from "./store/results.ts";
import { useWork } from "./store/work.ts";

startPlanning();
useWork.subscribe(({ work: { title } }) => (document.title = title ? `${title} · whyplan` : "whyplan"));

const embedded = new URLSearchParams(location.search).has("embed");
const { Page, start } = await (embedded ? import("./embed/page.ts") : import("./shell/page.ts"));
start();
createRoot(document.getElementById("root")!).render(<Page />);
