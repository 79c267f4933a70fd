import { describe, expect, test } from "vitest";
import { decodeLink, encodeLink, lineText, load, openSession } from "../core/internal.ts";
import { loader } from "../core/session/simulate.testing.ts";
import { LESSONS } from "../lessons/index.ts";
import { linkStep } from "../app/store/link-step.ts";
import { linesOf, storyFor } from "./stories.ts";

async function opened(scenario) {
  const session = openSession(scenario, await load(scenario, loader), { missingVariables: "stand-in" });
  return { session, tell: (request) => storyFor(request, session, session.explain().findings) };
}

function clicked({ session, tell }, printout, pattern) {
  const lines = linesOf(session, printout);
  const number = lines.findIndex((line) => pattern.test(lineText(line)));
  return tell({ printout, line: lines[number], number });
}

describe.each(LESSONS)("$id", ({ scenario }) => {
  test("a link from any line or story opens on the same line and steps", async () => {
    const sender = await opened(scenario);
    const pinned = decodeLink(encodeLink({ scenario: sender.session.pinned() })).link.scenario;
    const receiver = await opened(pinned);
    const received = (story) => {
      const { step } = decodeLink(encodeLink({ scenario: { files: {} }, step: linkStep(story, undefined) })).link;
      return receiver.tell(step);
    };
    const shown = ({ title, steps, chosen }) => [
      title,
      steps.map(({ key, caption }) => [key, caption]),
      chosen?.number,
    ];

    for (const printout of ["plan", "apply", "next"]) {
      for (const [number, line] of linesOf(sender.session, printout).entries()) {
        const story = sender.tell({ printout, line, number });
        if (!story) continue;
        expect(story.chosen).toMatchObject({ printout, number });
        expect(shown(received(story))).toEqual(shown(story));
      }
    }
    const { findings, causes, stories } = sender.session.explain();
    // The page lists a cause that is also a finding once, with the finding's steps.
    const nameOf = ({ kind, address, attribute }) => [kind, address, attribute].join(" ");
    const otherCauses = causes.filter((cause) => !findings.map(nameOf).includes(nameOf(cause)));
    for (const story of [...findings, ...otherCauses, ...stories.map((name) => sender.session.story(name))])
      expect(shown(received(story))).toEqual(shown(story));
  });
});

const rule = (port) =>
  `  ingress {\n    from_port = ${port}\n    to_port = ${port}\n    protocol = "tcp"\n    cidr_blocks = ["10.0.0.0/8"]\n  }\n`;
const group = (...ports) => ({
  files: { "main.tf": `resource "aws_security_group" "web" {\n${ports.map(rule).join("")}}\n` },
});

test("a chosen line follows its content through an edit, and ends with it", async () => {
  const { chosen } = clicked(await opened(group(443)), "plan", /from_port += 443/);
  const textAfter = async (scenario) => {
    const line = (await opened(scenario)).tell(chosen)?.chosen.line;
    return line && lineText(line).replaceAll(/ +/g, " ").trim();
  };
  expect(await textAfter(group(22, 443))).toBe("+ from_port = 443");
  expect(await textAfter(group(8443))).toBe("+ from_port = 8443");
  expect(await textAfter(group())).toBeUndefined();
});

test("a link of format 1, which names no line, still finds the story of one", async () => {
  const page = await opened(group(443));
  const { kind, address, attribute, title } = clicked(page, "plan", /from_port += 443/);
  expect(page.tell({ kind, address, attribute }).title).toBe(title);
});
