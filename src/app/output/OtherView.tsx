import { lazy, type ComponentType, type ReactNode } from "react";
import type { OutputName } from "../store/view.ts";

type Name = Exclude<OutputName, "plan">;

/** Each loads when it is first opened. */
const VIEWS: Readonly<Record<Name, ComponentType>> = {
  details: lazy(() => import("./DetailsView.tsx")),
  apply: lazy(() => import("./ApplyView.tsx")),
  next: lazy(() => import("./NextPlanView.tsx")),
  json: lazy(() => import("./JsonView.tsx")),
  console: lazy(() => import("../console/ConsoleView.tsx")),
  schema: lazy(() => import("../schema/SchemaView.tsx")),
  triage: lazy(() => import("../triage/TriageView.tsx")),
  assumptions: lazy(() => import("../assumptions/AssumptionsView.tsx")),
};

/** What a tab after Plan shows. */
export function OtherView({ name }: { readonly name: Name }): ReactNode {
  const View = VIEWS[name];
  return <View />;
}
