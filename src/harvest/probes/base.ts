import { UNKNOWN, type Body } from "../plugin/data.ts";
import { minimal, sample } from "./samples.ts";
import { valueAt } from "./sites.ts";
import type { ProbedResource } from "./probed-resource.ts";

const MOST_ADDITIONS = 80;
const MOST_HINTS = 5;

/** Finds a small configuration that the provider plans, and makes it the subject's base. */
export async function findBase(subject: ProbedResource): Promise<boolean> {
  for (const config of attempts(subject)) {
    if (!(await subject.create(config))) continue;
    subject.base = config;
    return true;
  }
  return false;
}

/** Each is asked for only after the one before it was refused. */
function* attempts(subject: ProbedResource): Generator<Body> {
  const least = minimal(subject.type.body, 0);
  yield least;
  yield minimal(subject.type.body, 1);
  const shallow = subject.sites.filter(({ parents }) => parents.length < 2);
  for (const site of shallow.slice(0, MOST_ADDITIONS / 2)) {
    for (const variant of [1, 0] as const) yield subject.with(site, sample(site.field, variant), least);
  }
  // A provider's code leaves an unknown alone, where it would parse a dummy or take it to the cloud.
  for (const field of subject.type.body)
    if (field.name in least && !field.body) yield { ...least, [field.name]: UNKNOWN };
  let config = least;
  for (let hint = 0; hint < MOST_HINTS; hint++) {
    const words = new Set(subject.refusalOf(config).match(/\w+/g));
    const named = shallow.filter((site) => words.has(site.field.name) && valueAt(config, site) === undefined);
    config = named.reduce((sofar, site) => subject.with(site, sample(site.field, 0), sofar), config);
    yield config;
  }
}
