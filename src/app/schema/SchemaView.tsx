import { useState, type ReactNode } from "react";
import { useAnswer } from "../store/answer.ts";
import { Answered } from "../widgets/Answered.tsx";
import { Tabs } from "../widgets/Tabs.tsx";
import type { Catalogue } from "../worker/browsing.ts";
import type { Question } from "../store/scheduler.ts";
import { OwnSchema } from "./OwnSchema.tsx";
import { ShapeChanges } from "./ShapeChanges.tsx";
import { TypeHistory, type Wanted } from "./TypeHistory.tsx";
import "./schema.css";

const PARTS = [
  { key: "type", label: "History of a type" },
  { key: "shapes", label: "List or set?" },
  { key: "own", label: "Your own schema" },
];

const question: Question<Catalogue> = (api) => api.browsing.catalogue();

export default function SchemaView(): ReactNode {
  const [part, setPart] = useState("type");
  const [wanted, setWanted] = useState<Wanted>();

  function handleOpen(next: Wanted): void {
    setWanted(next);
    setPart("type");
  }

  return (
    <Answered answer={useAnswer(question)}>
      {({ releases, typesInUse }) => (
        <div className="pane-scroll stack schema">
          <Tabs label="Schema" className="chips" tabs={PARTS} selected={part} onSelect={setPart} />
          {part === "type" && (
            <TypeHistory
              wanted={wanted ?? { type: typesInUse[0] ?? "", search: "" }}
              typesInUse={typesInUse}
              onChange={setWanted}
            />
          )}
          {part === "shapes" && <ShapeChanges releases={releases} onOpen={handleOpen} />}
          {part === "own" && <OwnSchema />}
        </div>
      )}
    </Answered>
  );
}
