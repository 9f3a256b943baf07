import type { JsonObject } from '@backstage/types';
import type { Figure, OnStop } from '../Benchmark';
import { type Fleet, startFleet } from '../support/startFleet';
import { timeSideBySide } from '../timeSideBySide';

const MAX_BODY = 1024 * 1024;
const ROUNDS = 15;
const RESOURCE = 'fleet/cluster-registration/team-payments/cluster-0';

const labels = (count: number, value: string): JsonObject =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`k${index}`, value]),
  );
const changeOf = (patch: JsonObject): string =>
  JSON.stringify({ resources: [RESOURCE], patch });

/** The longest of a family of bodies that the backend still reads. */
function largest(make: (size: number) => string): string {
  let [low, high] = [1, MAX_BODY];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] =
      make(middle).length <= MAX_BODY ? [middle, high] : [low, middle - 1];
  }
  return make(low);
}

const SHAPES: Record<string, (size: number) => string> = {
  'label keys': size => changeOf({ metadata: { labels: labels(size, 'v') } }),
  'one text': size => changeOf({ spec: { text: 'x'.repeat(size) } }),
  'one list': size => changeOf({ spec: { list: Array(size).fill({}) } }),
  nesting: size => `{"patch":{"spec":${'['.repeat(size)}${']'.repeat(size)}}}`,
};

async function plan(
  { sandbox: { state } }: Fleet,
  body: string,
  status: number,
): Promise<void> {
  const response = await fetch(
    `${state.portalUrl}/api/cluster-registration/changes/plans`,
    {
      method: 'POST',
      headers: {
        authorization: `Bearer ${state.ciToken}`,
        'content-type': 'application/json',
      },
      body,
    },
  );
  const answer = await response.text();
  const changed = status !== 200 || /"outcome": ?"changed"/.test(answer);
  if (response.status !== status || !changed) {
    throw new Error(`${response.status}: ${answer.slice(0, 500)}`);
  }
}

/** What the largest requests cost, past the limits and below them. */
export default async function* limits(onStop: OnStop): AsyncIterable<Figure> {
  const fleet = await startFleet(10, onStop);
  const labelling = (count: number): (() => Promise<void>) => {
    const body = changeOf({ metadata: { labels: labels(count, 'v') } });
    return () => plan(fleet, body, 200);
  };
  for (const [shape, make] of Object.entries(SHAPES)) {
    const body = largest(make);
    const times = await timeSideBySide(
      { ordinary: labelling(1), refusal: () => plan(fleet, body, 400) },
      ROUNDS,
    );
    yield {
      title: `Refusing 1 MB of ${shape}, against an ordinary plan`,
      unit: 'ms',
      numerator: { label: 'refusal', value: times.refusal },
      denominator: { label: 'plan', value: times.ordinary },
      target: { atMost: 3 },
    };
  }
  const times = await timeSideBySide(
    { few: labelling(490), many: labelling(4_900) },
    ROUNDS,
  );
  yield {
    title: 'Planning a change to ten times as many fields',
    unit: 'ms',
    numerator: { label: '4,900 labels', value: times.many },
    denominator: { label: '490', value: times.few },
    target: { atMost: 12 },
  };
}
