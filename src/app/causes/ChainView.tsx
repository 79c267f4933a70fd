import { useMemo, type CSSProperties, type ReactNode } from "react";
import type { Chain, ChainNode } from "../../core/light.ts";
import { revealRange } from "../store/view.ts";
import { classes } from "../widgets/classes.ts";
import { rowsOf, type ChainRow } from "./lanes.ts";
import "./chain.css";

const ACTIONS: Readonly<Record<NonNullable<ChainNode["action"]>, readonly [tone: string, word: string]>> = {
  create: ["create", "created"],
  read: ["read", "read later"],
  update: ["update", "updated"],
  delete: ["destroy", "destroyed"],
  "delete-then-create": ["replace", "replaced"],
  "create-then-delete": ["replace", "replaced"],
  forget: ["other", "forgotten"],
  "no-op": ["other", "kept"],
};

/** How a cause reaches its changes: a graph with one line for each edge, so that it fits any width. */
export default function ChainView({ chain }: { readonly chain: Chain }): ReactNode {
  const rows = useMemo(() => rowsOf(chain), [chain]);
  const labels = new Map(chain.nodes.map(({ id, label }) => [id, label]));
  const lanes = Math.max(...rows.map(({ lane }) => lane)) + 1;
  return (
    <ol
      className="plain chain"
      aria-label="Chain of changes"
      tabIndex={0}
      style={{ "--lanes": lanes } as CSSProperties}
    >
      {rows.map((row, index) => (
        <li key={index}>
          <Lines row={row} />
          <p>
            {row.edge && (
              <span className={classes("edge", row.edge.forces && "forces")}>
                <span className="unseen">From {labels.get(row.edge.from)}: </span>
                {row.edge.attribute}
                {row.edge.forces && " forces"} {row.isNamed ? "→ " : "↓"}
              </span>
            )}
            {row.isNamed && <NodeName node={row.node} />}
          </p>
        </li>
      ))}
    </ol>
  );
}

function Lines({ row: { node, lane, edge, isNamed, above, below } }: { readonly row: ChainRow }): ReactNode {
  const at = (from: number, to: number = from): CSSProperties => ({ "--from": from, "--to": to }) as CSSProperties;
  return (
    <span className="lanes" style={at(Math.max(lane, ...above, ...below))} aria-hidden>
      {above.map((one) => (
        <i key={one} className="above" style={at(one)} />
      ))}
      {below.map((one) => (
        <i key={one} className="below" style={at(one)} />
      ))}
      {edge && <i className="across" style={at(edge.lane, lane)} />}
      {isNamed && <i className={classes("dot", node.action && ACTIONS[node.action][0])} style={at(lane)} />}
    </span>
  );
}

function NodeName({ node: { label, action, range } }: { readonly node: ChainNode }): ReactNode {
  const [tone, word] = action ? ACTIONS[action] : [];
  return (
    <>
      {range ? (
        <button type="button" className="node" title="Show it in the source" onClick={() => revealRange(range, true)}>
          {label}
        </button>
      ) : (
        <span className="node">{label}</span>
      )}{" "}
      {word && <span className={classes("count", tone)}>{word}</span>}
    </>
  );
}
