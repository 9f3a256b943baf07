import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN_KINDS } from '../../../kinds/builtInProfiles';
import { applyMergePatch } from '../../manifest/json';
import { readYaml } from '../../manifest/readYaml';
import { decommissionNotes } from '../declared/decommissionNotes';
import { validateManifest } from '../validateManifest';
import { buildProfile } from './buildProfile';
import { parseDefinition } from './parseDefinition';

const reference = process.env.REFERENCE_DIR;
const read = (...path): any =>
  readYaml(readFileSync(join(...path), 'utf8')).documents[0].value;

(reference ? describe : describe.skip)('the STACKIT example', () => {
  let profile;
  let sample;
  const bastion = {
    enabled: true,
    imageID: '3'.repeat(36),
    machineType: 'c1.2',
    sshKeyName: 'ops',
    allowedCIDRs: ['10.0.0.0/8'],
  };
  beforeAll(() => {
    const stackit = join(reference!, 'apis/stackit');
    const examples = join(__dirname, '../../../../../../examples/profiles');
    profile = buildProfile(
      parseDefinition(read(examples, 'stackit-cluster.yaml'), BUILT_IN_KINDS),
      read(stackit, 'infrastructure.cluster.x-k8s.io_stackitclusters.yaml'),
      BUILT_IN_KINDS,
    );
    sample = applyMergePatch(
      read(stackit, 'examples/stackitcluster-sample.yaml'),
      { spec: { bastion } },
    );
  });

  const built = { bastion: { serverID: 'server' } };
  const cloudInitRef = { kind: 'Secret', name: 'init', key: 'data' };
  it.each([
    [{ region: 'eu02' }, {}, ['spec.region']],
    [{ projectID: '4'.repeat(36) }, {}, ['spec.projectID']],
    [
      { credentialsSecretRef: { name: 'b' } },
      {},
      ['spec.credentialsSecretRef'],
    ],
    [{ bastion: { sshKeyName: 'b' } }, {}, []],
    [{ bastion: { sshKeyName: 'b' } }, built, ['spec.bastion.sshKeyName']],
    [{ bastion: { cloudInitRef } }, built, []],
    [{ bastion: { enabled: false, sshKeyName: 'b' } }, built, []],
  ])('on %j with the status %j, refuses %j', (spec, status, paths) => {
    const findings = validateManifest(
      applyMergePatch(sample, { spec }),
      profile,
      { previous: { ...sample, status } },
    );
    expect(findings.map(({ path }) => path)).toEqual(paths);
  });

  it('says whether the network goes with the cluster', () => {
    const managed: any = applyMergePatch(sample, { spec: { network: null } });
    expect(decommissionNotes(sample, profile)).toEqual([
      expect.stringContaining('stays'),
    ]);
    expect(decommissionNotes(managed, profile)).toEqual([
      expect.stringContaining('is deleted too'),
    ]);
  });
});
