import { describe, expect, it } from "vitest";
import { UNKNOWN } from "../plugin/data.ts";
import { probe } from "./probe.ts";

const field = (name, shape, facts) => ({ name, form: "attribute", shape, optional: true, ...facts });
const computed = (name) => field(name, "string", { computed: true });

/** Probes one type against a provider whose code is given as functions, and returns its fields by name. */
async function probed(body, { validate = () => [], plan = () => ({}) }) {
  const type = { body, customizesDiff: true };
  const provider = {
    validate: async (_mode, _type, config) => ({ errors: validate(config) }),
    async plan(_type, prior, proposed, _config, attempt) {
      const unknown = body.flatMap(({ name, computed }) =>
        computed && !prior && proposed[name] === null ? [[name, UNKNOWN]] : [],
      );
      const { errors, set, replace = [] } = plan(prior, proposed, attempt);
      return errors ? { errors } : { planned: { ...proposed, ...Object.fromEntries(unknown), ...set }, replace };
    },
  };
  await probe(new Map([["fake_thing", type]]), provider, { region: "eu-west-3" }, () => {});
  return { ...Object.fromEntries(body.map((member) => [member.name, member])), coverage: type.coverage };
}

describe("limits", () => {
  const oneOf = (values, accepts) => ({
    validate: ({ mode }) =>
      accepts(mode) ? [] : [`expected mode to be one of [${values.join(" ")}], got ${mode}`.trim()],
  });
  const mode = () => [field("mode", "string", { validated: true })];

  it("finds allowed values, and that case does not matter", async () => {
    const found = await probed(
      mode(),
      oneOf(["On", "Off"], (value) => /^(on|off)$/i.test(value)),
    );
    expect(found.mode).toMatchObject({ allowed: ["On", "Off"], anyCase: true });
  });

  it("adds the empty string where the validator lets it pass unlisted", async () => {
    const found = await probed(
      mode(),
      oneOf(["a"], (value) => value === "a" || value === ""),
    );
    expect(found.mode.allowed).toEqual(["a", ""]);
  });

  it("keeps no list whose values have spaces in them", async () => {
    const values = ["Not set", "Set"];
    expect(
      (
        await probed(
          mode(),
          oneOf(values, (value) => values.includes(value)),
        )
      ).mode.allowed,
    ).toBeUndefined();
  });

  it("keeps no limit of a validator that has alternatives", async () => {
    const validate = ({ mode }) => [`expected mode to be one of ["a"], got ${mode}`, `${mode} is an invalid ARN`];
    expect((await probed(mode(), { validate })).mode.allowed).toBeUndefined();
  });
});

describe("values that the provider fills in", () => {
  it("are constants only if they follow nothing", async () => {
    const body = [
      ...["class", "region", "alias", "link", "nonce", "since", "arn"].map(computed),
      field("name", "string", { required: true }),
    ];
    const plan = (prior, { name }, attempt) => ({
      set: prior
        ? {}
        : {
            class: "standard",
            region: "eu-west-3",
            alias: name,
            link: "at/eu-west-3",
            nonce: `n${attempt}`,
            since: "2001-02-03T04:05:06Z",
          },
    });
    const found = await probed(body, { plan });
    expect(found.class.filled).toEqual({ kind: "constant", value: "standard" });
    expect(found.region.filled).toEqual({ kind: "provider", argument: "region" });
    expect(found.alias.filled).toEqual({ kind: "copy", argument: "name" });
    expect([found.link, found.nonce, found.since].map(({ filled }) => filled.kind)).toEqual([
      "varies",
      "varies",
      "varies",
    ]);
    expect(found.arn.filled).toBeUndefined();
  });
});

describe("a provider's functions", () => {
  it("are known by what they rewrite", async () => {
    const plan = (_, { zone }) => ({ set: { zone: zone && zone.toLowerCase().replace(/\.$/, "") } });
    const found = await probed([field("zone", "string", { normalise: { kinds: [] } })], { plan });
    expect(found.zone.normalise.kinds).toEqual(["trailing-dot", "lower"]);
  });

  it("are known by what they suppress", async () => {
    const plan = (prior, { engine }) => ({
      set: prior && prior.engine?.toLowerCase() === engine?.toLowerCase() ? prior : {},
    });
    const found = await probed([field("engine", "string", { suppress: { kinds: [] } })], { plan });
    expect(found.engine.suppress.kinds).toEqual(["case"]);
  });

  it("are not said to suppress everything because they cannot read a dummy", async () => {
    const number = (text) => Number(text) || 0;
    const plan = (prior, { price }) => ({
      set: number(prior?.price) === number(price) ? { price: prior?.price ?? null } : {},
    });
    const found = await probed([field("price", "string", { suppress: { kinds: [] } })], { plan });
    expect(found.price.suppress.kinds).not.toContain("always");
    expect(found.price.suppress.kinds).not.toContain("create");
  });

  it("may ignore a field in one mode only", async () => {
    const body = [
      field("mode", "string", { allowed: ["web", "tcp"] }),
      field("timeout", "number", { suppress: { kinds: [] } }),
    ];
    const found = await probed(body, { plan: (_, { mode }) => ({ set: mode === "tcp" ? { timeout: null } : {} }) });
    expect(found.timeout.suppress.when).toEqual({ argument: "mode", values: ["tcp"], unset: false });
  });

  it("may hash only some fields of a set's elements", async () => {
    const address = {
      name: "address",
      form: "block",
      shape: "set",
      hash: { kind: "custom" },
      body: [field("ip", "string"), field("subnet", "string")],
    };
    const plan = (_, config) => ({
      set: { address: [...new Map(config.address.map((element) => [element.subnet, element])).values()] },
    });
    expect((await probed([address], { plan })).address.hash.ignores).toEqual(["ip"]);
  });
});

describe("updates", () => {
  it("single out the few changes that the provider's code answers", async () => {
    const body = [
      ...["a", "b", "c", "code"].map((name) => field(name, "string")),
      field("size", "number"),
      { ...computed("revision"), optional: false },
    ];
    const plan = (prior, next) => ({
      replace: prior && next.size !== null && next.size < prior.size ? ["size"] : [],
      set: prior && prior.code !== next.code ? { revision: UNKNOWN } : {},
    });
    const found = await probed(body, { plan });
    expect(found.size).toMatchObject({ replacesIf: "unseen", replacesOn: ["down"] });
    expect(found.code.invalidates).toEqual(["revision"]);
    expect(found.a).toEqual(field("a", "string"));
  });
});

describe("a provider that refuses", () => {
  it("is offered one argument more", async () => {
    const found = await probed([field("key", "string")], {
      plan: (_, { key }) => (key ? {} : { errors: ["key is needed"] }),
    });
    expect(found.coverage).toBeUndefined();
  });

  it("leaves the type partly probed", async () => {
    expect((await probed([field("key", "string")], { plan: () => ({ errors: ["no cloud"] }) })).coverage).toBe(
      "partly",
    );
  });
});
