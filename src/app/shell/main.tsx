import "../base.css";
import { reloadWithWork, startNavigation } from "../drafts/navigation.ts";
import { planningWorker } from "../store/scheduler.ts";
import { watchDeployment } from "./deployment.ts";
import { scheduleLateParts } from "./late.ts";
import { mount } from "./mount.ts";
import { Playground } from "./Playground.tsx";
import { restoreTheme } from "./saved-theme.ts";

planningWorker.connect();
restoreTheme();
watchDeployment(reloadWithWork);
scheduleLateParts();
mount(<Playground />);
startNavigation();
