import * as v from "valibot";
import type { Finding, Item } from "../core/light.ts";
import type { Opening } from "./opening.ts";
import type { PrintedLine } from "./printout.ts";

// An iframe may carry the opening that an earlier release made. The compiler holds this shape to today's types, so an
// opening that today's views cannot draw does not pass.

const TEXT = v.string();
const TEXTS = v.array(TEXT);
const MAYBE_TEXT = v.optional(TEXT);
const MAYBE_FLAG = v.optional(v.boolean());
const RANGE = v.object({ file: TEXT, start: v.number(), end: v.number() });
const MAYBE_RANGE = v.optional(RANGE);
const KIND = v.custom<Finding["kind"]>((kind) => typeof kind === "string");

const LINE: v.GenericSchema<PrintedLine> = v.object({
  spans: v.array(
    v.object({
      text: TEXT,
      style: v.optional(
        v.picklist([
          "create",
          "update",
          "delete",
          "read",
          "heading",
          "muted",
          "unknown",
          "replace",
          "error",
          "warning",
        ]),
      ),
      element: MAYBE_TEXT,
      assumed: MAYBE_FLAG,
    }),
  ),
  address: MAYBE_TEXT,
  path: v.optional(v.array(v.union([TEXT, v.number()]))),
  side: v.optional(v.picklist(["before", "after"])),
  drift: MAYBE_FLAG,
  place: MAYBE_RANGE,
});

const PRINTOUT = v.object({
  count: v.number(),
  pages: v.array(v.pipe(TEXT, v.parseJson(), v.array(LINE), v.stringifyJson())),
});

const ASSUMPTIONS = v.array(v.object({ id: TEXT, text: TEXT, range: MAYBE_RANGE }));

const PLANNED = v.object({
  outcome: v.picklist(["changes", "no-changes", "errors", "refused"]),
  failedIn: v.optional(v.picklist(["load", "validate", "plan"])),
  releases: v.object({ tool: v.picklist(["terraform", "pulumi"]), terraform: TEXT, providers: v.record(TEXT, TEXT) }),
  diagnostics: v.array(
    v.object({ severity: v.picklist(["error", "warning"]), title: TEXT, detail: TEXT, range: MAYBE_RANGE }),
  ),
  assumptions: ASSUMPTIONS,
  printout: PRINTOUT,
  choices: v.array(v.tuple([TEXT, TEXTS])),
});

const NAME = { kind: TEXT, address: TEXT, attribute: TEXT };
const LABELLED_NAME = v.object({ ...NAME, label: TEXT });
const HEADING = { ...NAME, title: TEXT, range: MAYBE_RANGE };

const STORY = {
  ...HEADING,
  elements: v.array(v.object({ element: TEXT, range: MAYBE_RANGE })),
  expression: v.optional(
    v.object({
      source: TEXT,
      value: MAYBE_TEXT,
      type: MAYBE_TEXT,
      start: MAYBE_TEXT,
      instances: v.array(LABELLED_NAME),
    }),
  ),
};

const ITEM: v.GenericSchema<Item> = v.object({
  id: TEXT,
  text: TEXT,
  note: MAYBE_TEXT,
  element: MAYBE_TEXT,
  state: v.optional(v.picklist(["unknown", "added", "removed", "changed", "error", "muted"])),
  from: v.optional(TEXTS),
  children: v.optional(v.array(v.lazy(() => ITEM))),
});

const STEP = v.object({
  key: TEXT,
  label: TEXT,
  caption: TEXT,
  ranges: v.array(RANGE),
  frame: v.object({ columns: v.array(v.object({ key: TEXT, title: TEXT, items: v.array(ITEM) })) }),
  focus: v.optional(v.object({ range: RANGE, value: TEXT })),
  bindings: v.optional(v.array(v.object({ name: TEXT, value: TEXT }))),
  into: v.optional(LABELLED_NAME),
});

const TOLD = v.object({
  ...STORY,
  steps: v.array(STEP),
  chosen: v.optional(
    v.object({ printout: v.picklist(["plan", "next", "apply"]), line: LINE, number: v.number(), index: v.number() }),
  ),
  line: v.optional(v.number()),
});

const FINDING = {
  ...STORY,
  kind: KIND,
  summary: TEXT,
  layer: v.picklist(["configuration", "Terraform", "SDK", "provider", "cloud API"]),
  shows: v.picklist(["error", "plan", "apply"]),
  basis: v.picklist(["simulated", "reported"]),
  fixes: v.array(v.object({ title: TEXT, edits: v.array(v.object({ range: RANGE, text: TEXT })) })),
  advice: MAYBE_TEXT,
  snippet: MAYBE_TEXT,
};

const COUNTS = v.object(v.entriesFromList(["destroy", "replace", "update", "create", "read", "other"], v.number()));

const ACTION = v.picklist([
  "no-op",
  "create",
  "read",
  "update",
  "delete",
  "delete-then-create",
  "create-then-delete",
  "forget",
]);

const CAUSE = v.object({
  ...FINDING,
  changes: TEXTS,
  counts: COUNTS,
  losesData: TEXTS,
  tagNoise: v.boolean(),
  chain: v.object({
    nodes: v.array(
      v.object({
        id: TEXT,
        label: TEXT,
        depth: v.number(),
        action: v.optional(ACTION),
        changes: TEXTS,
        range: MAYBE_RANGE,
      }),
    ),
    edges: v.array(v.object({ from: TEXT, to: TEXT, attribute: TEXT, forces: v.boolean() })),
  }),
});

const EXPLAINED = v.object({
  findings: v.array(v.object({ ...FINDING, postedBy: MAYBE_TEXT })),
  causes: v.array(CAUSE),
  checked: v.optional(
    v.object({
      source: v.picklist(["simulation", "plan JSON", "plan text"]),
      kinds: v.array(KIND),
      counts: COUNTS,
      destroys: TEXTS,
      losesData: TEXTS,
      text: TEXT,
    }),
  ),
  stories: v.array(v.object(HEADING)),
  conversions: v.array(v.object({ range: RANGE, label: TEXT })),
  assumptions: ASSUMPTIONS,
});

/** Parsing drops the optional keys that only the full page reads. */
export const OPENING: v.GenericSchema<unknown, Opening> = v.object({
  planned: PLANNED,
  explained: EXPLAINED,
  story: v.optional(TOLD),
  expression: v.optional(v.object({ ...NAME, step: MAYBE_TEXT })),
  tab: v.optional(
    v.object({
      apply: v.optional(v.object({ printout: PRINTOUT, failed: v.boolean(), stories: v.array(v.object(HEADING)) })),
      next: v.optional(v.union([PRINTOUT, v.literal("failed")])),
      json: v.optional(PRINTOUT),
      details: v.optional(PRINTOUT),
    }),
  ),
});
