import { CATALOGUE_ANNOTATION } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { cloneDeep, pick } from 'lodash';
import { startBackend } from '../../__testUtils__/startBackend';

jest.setTimeout(120_000);

let sandbox;
let backend;
const undo = [];
afterAll(async () => {
  await backend?.stop();
  for (const step of undo) await step();
  await sandbox?.stop();
});

async function edit(apiVersion, kind, name, change) {
  const { client } = sandbox.kubernetes;
  const found = await client.get({ apiVersion, kind, metadata: { name } });
  const original = {
    ...found,
    metadata: pick(found.metadata, 'name', 'labels', 'annotations'),
  };
  undo.unshift(() => client.apply(original));
  const changed = cloneDeep(original);
  change(changed);
  await client.apply(changed);
}

const editCatalogue = change =>
  edit(
    'apiextensions.crossplane.io/v2',
    'CompositeResourceDefinition',
    'clusterregistrations.cluster.stuttgart-things.com',
    ({ metadata: { annotations } }) => {
      const catalogue = JSON.parse(annotations[CATALOGUE_ANNOTATION]);
      change(catalogue.groups.cicd.components.machinery);
      annotations[CATALOGUE_ANNOTATION] = JSON.stringify(catalogue);
    },
  );

it('reads the catalogue under the roles of 0.1.0, and says when it turns wrong', async () => {
  sandbox = await borrowSandbox({ seed: false });
  await edit(
    'rbac.authorization.k8s.io/v1',
    'ClusterRole',
    'cluster-registration:read-context',
    ({ rules }) => {
      rules.find(({ resources }) =>
        resources.includes('compositeresourcedefinitions'),
      ).verbs = ['get'];
    },
  );
  await editCatalogue(entry => (entry.retired = 'Ask us.'));
  backend = await (await startBackend(sandbox)).ready();
  const spec = { platform: { cicd: { machinery: true } } };
  const codes = async () =>
    (
      await backend.plan({ name: 'edge', namespace: 'team-payments', spec })
    ).findings.map(({ code }) => code);
  expect(await codes()).toContain('component-retired');
  expect(await codes()).not.toContain('components-unread');

  await editCatalogue(entry => (entry.requires = ['cicd.nothing']));
  await waitFor('the warning', async () =>
    (await codes()).includes('components-unread'),
  );
  expect(await codes()).toContain('component-retired');
  expect(await backend.get('/resources')).toMatchObject({
    complete: true,
    outages: [{ source: 'components' }],
  });
  expect(await backend.get('/resources?component=machinery')).toMatchObject({
    complete: false,
  });
});
