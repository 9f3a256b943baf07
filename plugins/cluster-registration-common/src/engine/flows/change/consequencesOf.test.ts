import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { widget, widgetProfile } from '../../../__testUtils__/widgets';
import { BUILT_IN_KINDS } from '../../../kinds/builtInProfiles';
import { readYaml } from '../../manifest/readYaml';
import { buildProfile } from '../../profile/definition/buildProfile';
import { parseDefinition } from '../../profile/definition/parseDefinition';
import { draftChange } from './draftChange';

const consequences = (profile, manifest, spec) =>
  draftChange(
    { ref: manifest.metadata, manifest, live: manifest, owners: [] },
    { spec },
    { profile, target: { grants: [] }, related: [] },
  ).consequences;

describe('a configured profile', () => {
  const profile = widgetProfile({
    rules: [
      {
        rule: 'self.spec.size >= oldSelf.spec.size',
        path: 'spec.size',
        message: 'It only grows.',
      },
    ],
    changeNotes: [
      {
        path: 'spec.cloud',
        when: "oldSelf.spec.cloud == 'aws'",
        severity: 'destructive',
        text: 'It is built anew on {spec.cloud}.',
      },
    ],
  });
  const codes = (before, spec) =>
    consequences(profile, widget({ size: 1, ...before }), spec).map(
      ({ code }) => code,
    );

  it('shows a note only where its field changes and its condition holds', () => {
    expect(
      consequences(profile, widget({ size: 1, cloud: 'aws' }), {
        cloud: 'gcp',
      }),
    ).toEqual([
      {
        severity: 'destructive',
        code: 'noted',
        path: 'spec.cloud',
        message: 'It is built anew on gcp.',
      },
    ]);
    expect(codes({ cloud: 'gcp' }, { cloud: 'aws' })).toEqual([
      'effects-unknown',
    ]);
    expect(codes({ cloud: 'aws' }, { role: 'a' })).toEqual(['effects-unknown']);
  });

  it('calls a change one-way only if a rule forbids the way back', () => {
    expect(codes({}, { size: 2 })).toEqual(['one-way', 'effects-unknown']);
    // Mending a file is no loss, though the old value would be refused.
    expect(codes({ cloud: 'azure' }, { cloud: 'gcp' })).not.toContain(
      'one-way',
    );
  });

  it('refuses a note on a field that does not exist', () => {
    expect(() =>
      widgetProfile({ changeNotes: [{ path: 'spec.sise', text: 'a' }] }),
    ).toThrow('Did you mean "size"?');
  });
});

const reference = process.env.REFERENCE_DIR;
const read = (...path): any =>
  readYaml(readFileSync(join(...path), 'utf8')).documents[0].value;

(reference ? describe : describe.skip)('the Cluster API example', () => {
  const group = (name, replicas) => ({ class: 'worker', name, replicas });
  const workers = (...machineDeployments) => ({
    workers: { machineDeployments },
  });
  const cluster = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'Cluster',
    metadata: { name: 'edge', namespace: 'team' },
    spec: {
      topology: {
        classRef: { name: 'basic' },
        version: 'v1.32.0',
        controlPlane: { replicas: 3 },
        ...workers(group('a', 2), group('b', 2)),
      },
    },
  };
  let profile;
  beforeAll(() => {
    profile = buildProfile(
      parseDefinition(
        read(
          __dirname,
          '../../../../../../examples/profiles/capi-cluster.yaml',
        ),
        BUILT_IN_KINDS,
      ),
      read(reference, 'apis/cluster-api/cluster.x-k8s.io_clusters.yaml'),
      BUILT_IN_KINDS,
    );
  });

  it.each([
    [{ version: 'v1.33.0' }, ['upgrades every node to v1.33.0']],
    [{ controlPlane: { replicas: 1 } }, ['control plane are deleted']],
    [workers(group('b', 2)), ['removed worker group']],
    [{ workers: null }, ['removed worker group']],
    [workers(group('a', 1), group('b', 2)), ['shrinks']],
    [workers(group('b', 3), group('a', 2), group('c', 1)), []],
  ])('says what %j does', (topology, texts) => {
    expect(
      consequences(profile, cluster, { topology })
        .filter(({ code }) => code === 'noted')
        .map(({ message }) => message),
    ).toEqual(texts.map(text => expect.stringContaining(text)));
  });
});
