import "../base.css";
import { reloadWithWork, startNavigation } from "../drafts/navigation.ts";
import { watchDeployment } from "./deployment.ts";
import { mount } from "./mount.ts";
import { Playground } from "./Playground.tsx";
import { restoreTheme } from "./ThemeButton.tsx";

restoreTheme();
watchDeployment(reloadWithWork);
mount(<Playground />);
startNavigation();
