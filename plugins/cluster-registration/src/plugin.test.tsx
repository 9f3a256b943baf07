import { EntityProvider } from '@backstage/plugin-catalog-react';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  ScaffolderFieldExtensions,
  useCustomFieldExtensions,
} from '@backstage/plugin-scaffolder-react';
import { TestApiProvider, renderInTestApp } from '@backstage/test-utils';
import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { screen } from '@testing-library/react';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterRegistrationApiRef } from './api/ClusterRegistrationApi';
import { EntityClusterStatusCard, clusterRegistrationFields } from './plugin';

// The browser tests cover the new frontend system. These are the legacy one's exports.

it('gives the legacy scaffolder every field that the template names', async () => {
  function FieldNames() {
    const fields = useCustomFieldExtensions(
      <ScaffolderFieldExtensions>
        {clusterRegistrationFields}
      </ScaffolderFieldExtensions>,
    );
    return (
      <ul>
        {fields.map(({ name }) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    );
  }
  await renderInTestApp(<FieldNames />);
  const template = readFileSync(
    join(__dirname, '../../../templates/register-cluster/template.yaml'),
    'utf8',
  );
  const named = Array.from(
    template.matchAll(/ui:field: (\w+)/g),
    match => match[1],
  );
  expect(
    screen
      .getAllByRole('listitem')
      .map(item => item.textContent)
      .sort(),
  ).toEqual(named.sort());
});

async function renderCard(annotation, get, proxy) {
  const entity = {
    kind: 'Resource',
    metadata: {
      name: 'a',
      annotations: { 'cluster-registration/resource': annotation },
    },
  };
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [clusterRegistrationApiRef, { get }],
        [kubernetesApiRef, { proxy }],
      ]}
    >
      <EntityProvider entity={entity}>
        <EntityClusterStatusCard />
      </EntityProvider>
    </TestApiProvider>,
  );
}

const failWith = (name, message) => () =>
  Promise.reject(Object.assign(new Error(message), { name }));
const record = {
  ref: { target: 't', profile: 'p', namespace: 'n', name: 'a' },
  kubernetes: { cluster: 'management', type: registrationProfile.type },
  statusRules: registrationProfile.status,
  evidence: { proposed: true, merged: false },
  unreachable: [],
  item: { pullRequest: { number: 3, url: 'https://git.example.org/pulls/3' } },
};

it.each([
  ['a malformed annotation', ['t/p/../a'], ['The entity names no resource']],
  [
    'another team’s resource',
    ['t/p/n/a', failWith('NotAllowedError', 'not yours')],
    ['Access denied', 'not yours'],
  ],
  [
    'a backend that is down',
    ['t/p/n/a', failWith('TypeError', 'offline')],
    ['The status cannot be loaded', 'offline'],
  ],
  [
    'what Git knows, though the proxy lacks the cluster',
    [
      't/p/n/a',
      async () => record,
      failWith('NotFoundError', 'no such cluster'),
    ],
    ['Proposed', 'Pull request #3', 'The management cluster is not configured'],
  ],
])(
  'explains %s on the card',
  async (_, given, texts) => {
    await renderCard(...given);
    for (const text of texts) {
      expect(
        await screen.findByText(text, {}, { timeout: 20_000 }),
      ).toBeTruthy();
    }
  },
  60_000,
);
