import { expect, test } from "vitest";
import { explained, recorded, recordedCases } from "./explain.testing.ts";

/** Model-labelled: the kinds that each run of a recorded case calls for, in the order of its runs. All others have none. */
const EXPECTED = {
  "threads/acm-san-create": ["list-order-diff", ""],
  "threads/acm-san-reordered-list": ["list-order-diff"],
  "threads/dynamic-unknown-at-plan": [
    "unknown-dynamic-block other-error",
    "unknown-dynamic-block schema-mismatch",
    "unknown-dynamic-block schema-mismatch",
  ],
  "threads/dynamic-too-few": ["other-error", "schema-mismatch"],
  "threads/list-comma-joined": ["joined-element"],
  "threads/list-comma-joined-second-plan": ["joined-element"],
  "threads/list-computed-through-module": ["list-lost-type", "", "other-error"],
  "threads/list-of-maps-computed": ["list-lost-type"],
  "threads/list-of-maps-wrapped": ["list-lost-type"],
  "threads/list-wrapped-in-brackets": ["", "list-wrapped"],
  "threads/vpn-dns-order": ["set-reorders", "", "", "set-reorders", "set-reorders", "set-reorders"],
  "reports/list-optional-attribute-typo": ["dropped-attribute set-merges"],
  "reports/list-conditional-tuple-lengths": ["type-mismatch", "type-mismatch"],
  "reports/list-never-equals-tuple": ["never-equal never-equal never-equal never-equal"],
  "reports/list-splat-on-for-each": ["evaluation-error", "evaluation-error"],
  "reports/set-sort-gives-list": ["type-mismatch"],
  "reports/state-default-tags-identical": ["other-error", ""],
  "reports/list-redundant-brackets": ["", "list-wrapped", "list-wrapped"],
  "reports/set-index-validation-options": ["", "set-not-indexable"],
  "reports/set-ingress-one-cidr-added": ["set-element-replaced"],
  "reports/set-length-with-unknown-members": ["", "unknown-count"],
  "reports/set-listener-certificate-swap": ["set-element-replaced", "set-element-replaced"],
  "reports/set-of-objects-order": ["set-reorders type-unified"],
  "reports/set-policy-actions-reversed": ["set-merges", "set-merges"],
  "reports/render-json-whitespace-changes": ["value-rewritten value-rewritten"],
  "reports/render-only-sensitivity-changes": ["sensitive-spreads sensitive-spreads"],
  "reports/state-container-definitions-noise": ["edited"],
  "reports/state-create-before-destroy-spreads": ["edited"],
  "reports/state-ignore-changes-map-key": ["edited"],
  "reports/state-moved-count-to-for-each": ["renamed"],
  "reports/state-default-tags-overlap": ["lost-on-apply"],
  "reports/state-instance-security-groups-replace": ["lost-on-apply"],
  "reports/unknown-count-null-check": ["unknown-count unknown-count", "unknown-count"],
  "reports/unknown-dynamic-block-for-each": ["unknown-dynamic-block", "unknown-dynamic-block"],
  "reports/unknown-policy-after-unrelated-update": ["deferred-read"],
};

const flat = (items) => items.flatMap((item) => [item, ...flat(item.children ?? [])]);

function expectSound(story) {
  expect(new Set(story.steps.map(({ key }) => key)).size).toBe(story.steps.length);
  for (const { caption, frame } of story.steps) {
    expect(caption).toMatch(/^\S.*\.$/s);
    expect(caption).not.toMatch(/undefined|\[object|NaN/);
    for (const { items } of frame.columns)
      expect(new Set(flat(items).map(({ id }) => id)).size).toBe(flat(items).length);
  }
}

test.each([...recordedCases("threads"), ...recordedCases("reports")])("%s", async (name) => {
  const { files, runs } = recorded(name);
  const expected = EXPECTED[name];
  for (const [index, releases] of runs.slice(0, expected?.length).entries()) {
    const { session, findings } = await explained(files, releases);
    session.explain().causes.forEach(expectSound);
    expect(findings.map(({ kind }) => kind).join(" "), releases.terraform).toBe(expected?.[index] ?? "");
    const stories = session.explain().stories.map((heading) => session.story(heading));
    const whys = session.plan().lines.flatMap((line) => session.why(line) ?? []);
    for (const story of [...findings, ...stories, ...whys, ...(session.apply()?.stories ?? [])]) expectSound(story);
  }
});
