import { isReplacement, type Action, type ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { formatKey, formatModule } from "../state/index.ts";
import { goJsonQuote } from "../values/index.ts";
import type { Span } from "./line.ts";
import type { Sheet } from "./sheet.ts";

export const ACTION_SYMBOLS: Readonly<Record<Action, Span>> = {
  "no-op": { text: "   " },
  create: { text: "  +", style: "create" },
  update: { text: "  ~", style: "update" },
  delete: { text: "  -", style: "delete" },
  "delete-then-create": { text: "-/+", style: "replace" },
  "create-then-delete": { text: "+/-", style: "replace" },
  read: { text: " <=", style: "read" },
  forget: { text: "  .", style: "delete" },
};

const LEFT_OVER = "(left over from a partially-failed replacement of this instance)";

/** The comments above a resource, and its first line up to the opening brace. */
export function printHeading(sheet: Sheet, change: ResourceChange, isDrift: boolean = false): void {
  const { release } = sheet;
  const { action, instance } = change;
  // Terraform sets a forgotten object one column further left than all others.
  const outdented = action === "forget" && release.does("forgetLayout") === "kept";
  const [title, ...reasons] = isDrift ? [driftComment(change, release)] : comments(change, release);
  sheet.line().write(`${outdented ? "" : " "} # ${title}`, "heading");
  for (const reason of reasons) sheet.line().write(`${outdented ? "" : " "} # ${reason}`);
  for (const remark of history(change)) sheet.line().write(`  # ${remark}`);

  const symbol = ACTION_SYMBOLS[action];
  const gap = instance.mode === "data" && !release.does("explainsReads") ? "  " : " ";
  sheet.line().write(outdented ? symbol.text.slice(1) : symbol.text, symbol.style);
  sheet.write(` ${instance.mode === "managed" ? "resource" : "data"} "${instance.type}" "${instance.name}"${gap}`);
}

function driftComment({ address, action }: ResourceChange, release: Release): string {
  if (action === "delete") return `${address} has been deleted`;
  return `${address} has ${release.does("explainsDestroys") ? "" : "been "}changed`;
}

function comments(change: ResourceChange, release: Release): string[] {
  const name = change.deposed ? `${change.address} (deposed object ${change.deposed})` : change.address;
  const leftOver = change.deposed && release.does("explainsDeposed") ? [LEFT_OVER] : [];
  switch (change.action) {
    case "create":
      return [`${name} will be created`];
    case "update":
      if (!change.mayReplace) return [`${name} will be updated in-place`];
      return [
        `${name} will be updated or replaced`,
        "(it may be a replacement: whyplan does not know this type's rules)",
      ];
    case "read":
      return [`${name} will be read during apply`, ...readReason(change, release)];
    case "delete":
      return [`${name} will be destroyed`, ...destroyReason(change, release), ...leftOver];
    case "no-op":
      return [change.movedFrom ? `${change.movedFrom} has moved to ${name}` : `${name} will be imported`];
    case "forget": {
      if (release.does("forgetLayout") !== "kept") {
        return [`${name} will be removed from the OpenTofu state but will not be destroyed`, ...leftOver];
      }
      const fate = change.deposed ? "be removed from Terraform state" : "no longer be managed by Terraform";
      const title = `${name} will ${fate}, but will not be destroyed`;
      return [title, ...leftOver, "(destroy = false is set in the configuration)"];
    }
    default:
      if (change.reason === "replace_because_tainted") return [`${name} is tainted, ${release.does("taintedWording")}`];
      if (change.reason === "replace_by_request") return [`${name} will be replaced, as requested`];
      if (change.reason !== "replace_by_triggers") return [`${name} must be replaced`];
      return [`${name} will be replaced due to changes in replace_triggered_by`];
  }
}

function readReason({ reason }: ResourceChange, release: Release): string[] {
  if (reason === "read_because_config_unknown" || !release.does("explainsReads")) {
    return ["(config refers to values not yet known)"];
  }
  if (reason === "read_because_check_nested") return ["(config will be reloaded to verify a check block)"];
  return reason ? ["(depends on a resource or a module with changes pending)"] : [];
}

function destroyReason(change: ResourceChange, release: Release): string[] {
  const because = change.reason && release.does("explainsDestroys") && destroyedBecause(change, release);
  return because ? [`(because ${because})`] : [];
}

function destroyedBecause({ reason, instance, address, movedFrom }: ResourceChange, release: Release): string {
  const { key } = instance;
  const resource = `${instance.type}.${instance.name}`;
  const classic = release.does("planRenderer") === "classic";
  switch (reason) {
    case "delete_because_no_resource_config":
      return `${resource} is not in configuration`;
    case "delete_because_no_module":
      return `${formatModule(instance.module)} is not in configuration`;
    case "delete_because_no_move_target":
      return `${movedFrom} was moved to ${classic ? resource : address}, which is not in configuration`;
    case "delete_because_wrong_repetition":
      if (key === undefined) return "resource uses count or for_each";
      return `resource does not use ${typeof key === "number" ? "count" : "for_each"}`;
    case "delete_because_enabled_false":
      return "enabled is false";
    case "delete_because_count_index":
      return `index [${key}] is out of range for count`;
    case "delete_because_each_key":
      return `key ${classic ? formatKey(key) : `[${goJsonQuote(String(key))}]`} is not in for_each map`;
    default:
      return "";
  }
}

/** A move or an import that the first comment has not told of. */
function history({ action, movedFrom, importId }: ResourceChange): string[] {
  const remarks: string[] = [];
  if (movedFrom && action !== "no-op") remarks.push(`(moved from ${movedFrom})`);
  if (importId === undefined || (action === "no-op" && !movedFrom)) return remarks;
  remarks.push(importId ? `(imported from "${importId}")` : "(will be imported first)");
  if (isReplacement(action)) remarks.push("Warning: this will destroy the imported resource");
  return remarks;
}
