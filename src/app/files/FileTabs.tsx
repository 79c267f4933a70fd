import type { ReactNode } from "react";
import { STATE_FILE } from "../../core/light.ts";
import { unusedVariableFiles } from "../options/var-files.ts";
import { useResults } from "../store/results.ts";
import { openDialog, showFile, sourceFiles, useView } from "../store/view.ts";
import { fileText, useScenario } from "../store/work.ts";
import { Tabs } from "../widgets/Tabs.tsx";

interface Props {
  /** Leaves out the buttons, and the State tab unless there is a state. */
  readonly readOnly?: boolean;
  /** More buttons. */
  readonly children?: ReactNode;
}

export function FileTabs({ readOnly, children }: Props): ReactNode {
  const scenario = useScenario();
  const file = useView((view) => view.file);
  const diagnostics = useResults(({ latest }) => latest?.diagnostics);
  const faulty = new Set(diagnostics?.map(({ severity, range }) => severity === "error" && range?.file));
  const hasState = fileText(scenario, STATE_FILE) !== undefined;
  const paths = [...sourceFiles(scenario), ...(hasState || !readOnly ? [STATE_FILE] : [])];
  const unused = unusedVariableFiles(scenario);
  const tabs = paths.map((path) => ({
    key: path,
    label: (
      <>
        {path === STATE_FILE ? "State" : path}
        {unused.includes(path) && (
          <span className="badge flag" aria-hidden>
            not in use
          </span>
        )}
        {faulty.has(path) ? (
          <span className="flag error-text" title="It has errors">
            !
          </span>
        ) : (
          path === STATE_FILE &&
          hasState && (
            <span className="flag" aria-hidden>
              •
            </span>
          )
        )}
      </>
    ),
  }));
  return (
    <div className="pane-head">
      <Tabs label="Files" tabs={tabs} selected={file} onSelect={showFile} />
      {!readOnly && (
        <>
          <button
            type="button"
            className="quiet icon"
            aria-label="Add files"
            title="Add files"
            onClick={() => openDialog("add-files")}
          >
            +
          </button>
          <span className="grow" />
          {children}
          <button
            type="button"
            className="quiet icon"
            aria-label="Rename or delete"
            title="Rename or delete"
            onClick={() => openDialog("files")}
          >
            ⋯
          </button>
        </>
      )}
    </div>
  );
}
