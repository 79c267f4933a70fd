import { reloadWithWork, startNavigation } from "../drafts/navigation.ts";
import { watchDeployment } from "./deployment.ts";
import { restoreTheme } from "./ThemeButton.tsx";

export { Playground as Page } from "./Playground.tsx";

export function start(): void {
  restoreTheme();
  watchDeployment(reloadWithWork);
  startNavigation();
}
