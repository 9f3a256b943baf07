import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  acceptDifferences,
  convertCluster,
  secretMetadataIn,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { createImportAction } from './createImportAction';
import { examples } from './createImportAction.examples';

const related = [
  {
    metadata: {
      name: 'shared',
      labels: { 'cluster.stuttgart-things.com/environment': 'default' },
    },
    data: { labels: { env: 'dev' } },
  },
];

// The real core converts. The backend around it is tested with real servers elsewhere.
async function planImport({ names, accept = [], secrets = [] }) {
  const items = names.map(name => {
    const { manifest, findings } = convertCluster(
      {
        apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
        kind: 'ClusterbookCluster',
        metadata: { name },
        spec: {
          clusterName: name,
          networkKey: '10.31.103',
          providerConfigRef: { name: 'default' },
          kubeconfigSecretRef: { name, namespace: 'argocd' },
          labels: {
            'security-platform': 'true',
            ...(name !== 'lab' && { env: 'prod' }),
          },
        },
      },
      { related, secrets: secrets.flatMap(secretMetadataIn) },
    );
    return {
      name,
      handOver: { step: 'adopt', turn: 'portal', text: 'Next.' },
      file: { path: `${name}.yaml`, content: writeYaml(manifest) },
      findings: acceptDifferences(name, findings, accept),
    };
  });
  return { items };
}

const pullRequests = [
  {
    url: 'https://git.example.org/pulls/1',
    entityRefs: ['resource:default/lab'],
  },
];

function setUp(input, isDryRun) {
  const submitImport = jest.fn(async request => ({
    ...(await planImport(request)),
    result: 'created',
    pullRequests,
    findings: [],
  }));
  const ctx = { ...createMockActionContext({ input }), isDryRun };
  const action = createImportAction({
    clusterRegistration: { planImport, submitImport },
  });
  return { ctx, submitImport, run: () => action.handler(ctx) };
}

it.each(examples)(
  'rehearses the example: $description',
  async ({ example }) => {
    const { input } = parse(example).steps[0];
    const { ctx, run, submitImport } = setUp(input, true);
    await run();
    for (const name of input.names) {
      expect(
        parse(readFileSync(join(ctx.workspacePath, `${name}.yaml`), 'utf8'))
          .spec.adopt,
      ).toBe(true);
    }
    expect(submitImport).not.toHaveBeenCalled();
  },
);

it('refuses a difference that was not accepted', async () => {
  await expect(
    setUp({ names: ['lab'], owner: 'payments' }, true).run(),
  ).rejects.toThrow('list "lab:spec.labels.env" under accept');
});

it('passes on the pull request and the warnings', async () => {
  const { ctx, run } = setUp({ names: ['edge'], owner: 'payments' }, false);
  await run();
  expect(Object.fromEntries(ctx.output.mock.calls)).toMatchObject({
    result: 'created',
    pullRequestUrl: pullRequests[0].url,
    entityRef: 'resource:default/lab',
    warnings: [expect.stringContaining('may hold older labels')],
  });
});
