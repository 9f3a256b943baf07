import type { JsonObject } from '@backstage/types';
import {
  type Catalogue,
  type ChangePlan,
  DEFAULT_CATALOGUE,
  type FormResponse,
  type PlanResponse,
  type PlatformComponent,
  resolveCatalogue,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { buildConfigurations } from '@cluster-registration/crossplane';
import {
  KINDS,
  installApis,
  refTo,
  waitFor,
} from '@cluster-registration/sandbox';
import { chunk, range } from 'lodash';
import { parse } from 'yaml';
import type { Figure, OnStop } from '../Benchmark';
import { scaled } from '../support/scaled';
import { seedApplications, withComponents } from '../support/seedApplications';
import { NAMESPACE } from '../support/seedRegistered';
import { type Fleet, startFleet } from '../support/startFleet';
import { timeSideBySide } from '../timeSideBySide';

const COMPONENTS = 200;
const SETS = 200;
const CLUSTERS = scaled(1_000);

/** The default one, and more groups of ten. */
function largeCatalogue(): Catalogue {
  const { source, components } = DEFAULT_CATALOGUE;
  const groups = chunk(range(COMPONENTS - components.length), 10).map(
    (numbers, at) => [
      `group${at}`,
      {
        title: `Group ${at}`,
        label: `group${at}`,
        components: Object.fromEntries(
          numbers.map(number => [
            `tool${number}`,
            {
              title: `Tool ${number}`,
              label: `group${at}/tool${number}`,
              mode: 'opt-out',
            },
          ]),
        ),
      },
    ],
  );
  return resolveCatalogue({
    ...source,
    groups: { ...source.groups, ...Object.fromEntries(groups) },
  });
}

/** A third are plain, a third take a version by environment, and a third have two Applications. */
function setFor({ label, umbrella }: PlatformComponent, at: number) {
  const selector = {
    matchLabels: { [umbrella?.label ?? label]: 'true' },
    matchExpressions: [{ key: label, operator: 'NotIn', values: ['false'] }],
  };
  const own = { clusters: { selector, values: { version: '1' } } };
  const prod = {
    selector: { matchLabels: { env: 'prod' } },
    values: { version: '2' },
  };
  const parts = { list: { elements: [{ part: 'crds' }, { part: 'main' }] } };
  const generator = [
    own,
    { merge: { mergeKeys: ['server'], generators: [own, { clusters: prod }] } },
    { matrix: { generators: [own, parts] } },
  ][at % 3];
  return {
    ...refTo(KINDS.applicationSet, `set-${at}`, 'argocd'),
    spec: {
      goTemplate: true,
      generators: [generator],
      template: {
        metadata: {
          name: `set-${at}-{{ .name }}${at % 3 === 2 ? '-{{ .part }}' : ''}`,
        },
        spec: {
          project: '{{ .name }}',
          destination: { name: '{{ .name }}' },
          source: { targetRevision: '{{ .values.version }}' },
        },
      },
    },
  };
}

async function addSets(
  { sandbox }: Fleet,
  { components }: Catalogue,
): Promise<void> {
  const { client } = sandbox.kubernetes;
  const present = await client.list(KINDS.applicationSet);
  for (const [at, each] of components
    .slice(0, SETS - present.length)
    .entries()) {
    await client.apply(setFor(each, at));
  }
}

async function applyCatalogue(
  { sandbox, call }: Fleet,
  catalogue: Catalogue,
): Promise<void> {
  const xrd = buildConfigurations(catalogue, '').find(
    ({ path }) => path === 'cluster-registration/apis/definition.yaml',
  );
  await installApis(sandbox.kubernetes.client, [parse(xrd!.content)]);
  await waitFor('the portal to have the catalogue', async () => {
    const { profile, targets } = await call<FormResponse>(
      '/cluster-registration/form',
    );
    const { components } = targets[0].profile ?? profile;
    return components?.catalogue.components.length === COMPONENTS;
  });
}

/** A new `env`, and a component switched off. */
async function planChange({ call }: Fleet, withImpact: boolean): Promise<void> {
  const { items } = await call<ChangePlan>(
    '/cluster-registration/changes/plans',
    {
      filter: {},
      patch: {
        spec: {
          labels: { env: 'test' },
          platform: { security: { kyverno: false } },
        },
      },
      confirm: true,
    },
  );
  const amiss = items.find(
    ({ outcome, impact }) =>
      outcome !== 'changed' || Boolean(impact?.removed.length) !== withImpact,
  );
  if (amiss || items.length !== CLUSTERS) {
    throw new Error(`Not as planned: ${JSON.stringify(amiss)}`);
  }
}

async function check(
  { call }: Fleet,
  round: number,
  withImpact: boolean,
): Promise<void> {
  const { spec } = withComponents(0, NAMESPACE);
  const { action, findings, impact } = await call<PlanResponse>(
    '/cluster-registration/requests/plans',
    {
      name: `new-${round}`,
      owner: 'payments',
      namespace: NAMESPACE,
      spec: {
        labels: { env: 'prod' },
        platform: (spec as JsonObject).platform,
      },
    },
  );
  if (action !== 'create' || Boolean(impact?.created.length) !== withImpact) {
    throw new Error(`Not as planned: ${JSON.stringify({ findings, impact })}`);
  }
}

/** Two portals with the same fleet. One reads no Argo CD, and the other 200 sets, written as Argo CD would hold them. */
export default async function* impacts(onStop: OnStop): AsyncIterable<Figure> {
  const starting = [0, 1].map(() =>
    startFleet(CLUSTERS, onStop, { manifestOf: withComponents }),
  );
  // If one fails, the other must have finished starting before it can be stopped.
  await Promise.allSettled(starting);
  const [plain, large] = await Promise.all(starting);
  const catalogue = largeCatalogue();
  await seedApplications(large);
  await addSets(large, catalogue);

  const plans = await timeSideBySide(
    {
      plain: () => planChange(plain, false),
      large: () => planChange(large, true),
    },
    3,
  );
  yield {
    title: `Planning a change to ${large.label}, with its impact`,
    unit: 'ms',
    numerator: { label: `${SETS} sets`, value: plans.large },
    denominator: { label: 'no sets', value: plans.plain },
    target: { atMost: 1.5 },
  };

  await applyCatalogue(large, catalogue);
  const checks = await timeSideBySide(
    {
      plain: round => check(plain, round, false),
      large: round => check(large, round, true),
    },
    200,
  );
  yield {
    title: 'The form’s check, with its impact',
    unit: 'ms',
    numerator: {
      label: `${COMPONENTS} components and ${SETS} sets`,
      value: checks.large,
    },
    denominator: {
      label: 'the default catalogue and no sets',
      value: checks.plain,
    },
    target: { atMost: 1.5 },
  };
}
