import { Row, untraced, type Work } from "../../base/index.ts";
import { isNestedBlock, memberOf, type Block } from "../../schema/index.ts";
import {
  convert,
  isRecord,
  isWhollyKnown,
  nullValue,
  objectValue,
  recordValue,
  sameValue,
  valueFromJson,
  type Value,
} from "../../values/index.ts";
import { get, isZero, withAttributes } from "../access.ts";
import type { ProviderNote } from "../events.ts";
import { rootField } from "../legacy/field.ts";
import { restoreSaved } from "../legacy/shim.ts";
import { asListed, throughState } from "../legacy/state.ts";
import type { Exchange, Resource } from "../model.ts";
import type { Call, Problem, Saved } from "../provider.ts";
import { fromProvider } from "../setting.ts";
import { chance, withInvented } from "./invent.ts";

type ApplyCall = Pick<Call, "address" | "work"> & {
  readonly prior: Value;
  readonly planned: Value;
  readonly serial: number;
};

/** Sends the planned object to an API that keeps what it is given, except where an entry knows better. */
export function applyChange(resource: Resource, call: ApplyCall): Saved {
  const { planned, prior, work } = call;
  if (!isRecord(planned)) {
    work.trace?.(
      { kind: "request-sent", operation: "delete", request: objectValue([["id", get(prior, "id")]]), notes: [] },
      work.site,
    );
    return { state: planned, problems: [] };
  }
  const talk = converse(resource, call);
  const { answers, problems, notes, dropped } = talk;
  if (work.trace) {
    const sent = Row.of(planned.entries).map((value, name) =>
      isSent(resource.schema.block, name, value) ? talk.subject.sent(name) : undefined,
    );
    const entries = new Map<string, Value>();
    sent.forEach((value, name) => value && entries.set(name, value));
    for (const { path } of dropped) entries.delete(path[0] as string);
    const request = objectValue(entries);
    work.trace(
      { kind: "request-sent", operation: prior.kind === "null" ? "create" : "update", request, notes: dropped },
      work.site,
    );
  }
  if (!talk.made) return { state: prior, problems };

  const answered = withInvented(resource.schema.block, withAttributes(planned, answers), talk.subject);
  work.trace?.({ kind: "api-answered", response: answered, notes }, work.site);
  if (resource.schema.sdk === "framework") return { state: answered, problems };
  const { type, fields } = rootField(resource);
  const saved = fields.map((field, name) => restoreSaved(throughState(field, get(answered, name)), get(planned, name)));
  const state = recordValue("object", type, saved);
  const hidden = [...answers].filter(([name, value]) => value.kind === "set" && !sameValue(value, get(state, name)));
  return { state, refreshed: hidden.length > 0 ? withAttributes(state, hidden) : undefined, problems };
}

function isSent(block: Block, name: string, value: Value): boolean {
  const member = memberOf(block, name);
  if (!member || name === "id" || name === "timeouts" || value.kind === "unknown" || value.kind === "null")
    return false;
  return isNestedBlock(member) ? !isZero(value) : (member.optional ?? member.required) === true;
}

interface Talk {
  readonly subject: Exchange;
  readonly answers: ReadonlyMap<string, Value>;
  /** About the request, and about the answer. */
  readonly dropped: readonly ProviderNote[];
  readonly notes: readonly ProviderNote[];
  readonly problems: readonly Problem[];
  readonly made: boolean;
}

/** Runs the type's entries. */
function converse(resource: Resource, { planned, prior, address, serial, work }: ApplyCall): Talk {
  const answers = new Map<string, Value>();
  const dropped: ProviderNote[] = [];
  const notes: ProviderNote[] = [];
  const problems: Problem[] = [];
  let made = true;
  let evidence: ProviderNote["evidence"];
  const subject: Exchange = {
    setup: resource.setup,
    type: resource.schema.type,
    creating: prior.kind === "null",
    chance: (purpose, length, alphabet) => chance(`${address} ${serial} ${purpose}`, length, alphabet),
    text(name) {
      const value = answers.get(name) ?? get(planned, name);
      return value.kind === "string" ? value.value : undefined;
    },
    sent(name) {
      const value = get(planned, name);
      const field = resource.schema.sdk === "legacy" ? rootField(resource).fields.get(name) : undefined;
      return field && isWhollyKnown(value) ? asListed(field, value) : value;
    },
    drop(name, note) {
      dropped.push({ ...note, path: [name], effect: "dropped", evidence });
      answers.set(name, typedAs(get(planned, name), get(planned, name).kind === "map" ? {} : null, address, work));
    },
    answer(name, json, note) {
      if (!memberOf(resource.schema.block, name)) return;
      answers.set(name, typedAs(get(planned, name), json, address, work));
      if (note) notes.push({ ...note, path: [name], evidence });
    },
    fill(attributes) {
      for (const [name, json] of Object.entries(attributes))
        if (get(planned, name).kind === "unknown") subject.answer(name, json);
    },
    fail(title, madeAnyway) {
      problems.push({ severity: "error", title, detail: "" });
      made = madeAnyway;
    },
  };
  for (const entry of resource.entries) {
    evidence = entry.evidence;
    entry.apply?.(subject);
  }
  return { subject, answers, dropped, notes, problems, made };
}

/** An entry's JSON as a value of the type that the attribute has in this release. */
export function typedAs({ type }: Value, json: unknown, address: string, work: Work): Value {
  const converted = convert(valueFromJson(json), type, untraced(work));
  return converted.ok ? fromProvider(converted.value, address) : nullValue(type);
}
