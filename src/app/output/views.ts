import { lazy, type ComponentType } from "react";
import type { Releases } from "../../core/light.ts";

export interface View {
  readonly key: string;
  readonly label: string;
  readonly Component: ComponentType;
  /** Offered only for this tool. */
  readonly tool?: Releases["tool"];
}

/** The tabs that follow Plan. Each loads when it is first opened. */
export const VIEWS: readonly View[] = [
  { key: "details", label: "Diff", tool: "pulumi", Component: lazy(() => import("./DetailsView.tsx")) },
  { key: "apply", label: "Apply", Component: lazy(() => import("./ApplyView.tsx")) },
  { key: "next", label: "Next plan", Component: lazy(() => import("./NextPlanView.tsx")) },
  { key: "json", label: "JSON", tool: "terraform", Component: lazy(() => import("./JsonView.tsx")) },
  { key: "console", label: "Console", tool: "terraform", Component: lazy(() => import("../console/ConsoleView.tsx")) },
  { key: "schema", label: "Schema", Component: lazy(() => import("../schema/SchemaView.tsx")) },
  { key: "triage", label: "Triage", Component: lazy(() => import("../triage/TriageView.tsx")) },
  { key: "assumptions", label: "Assumptions", Component: lazy(() => import("../assumptions/AssumptionsView.tsx")) },
];
