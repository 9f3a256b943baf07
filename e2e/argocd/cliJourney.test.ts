import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import {
  mergeTitled,
  proposedFile,
  pullRequestsFor,
} from '../support/repository';
import { teamSecret } from '../support/teamSecret';
import { expect, test } from './fixtures';
import { applicationsOf, installedOn } from './workload';

test('from a file to running components, and off again', async ({
  cli,
  manifestFile,
  sandbox,
}, testInfo) => {
  const name = 'ci-journey';
  const request = async (...args) => {
    const { code, stdout, stderr } = await cli(['request', '--json', ...args]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const first = manifestFile(name, { platform: { cicd: { tekton: true } } });

  const created = await request(first);
  const [pull] = await pullRequestsFor(sandbox, name);
  // A2: real strings come out of the template.
  expect(created).toMatchObject({
    result: 'created',
    pullRequestUrl: pull.html_url,
    entityRef: `resource:default/${name}`,
    pullRequests: [
      { url: pull.html_url, entityRefs: [`resource:default/${name}`] },
    ],
  });
  // A1: there is no user.
  expect(pull.body).toContain('service:ci');
  expect(pull.body).not.toContain('undefined');

  expect(await request(first)).toEqual({ ...created, result: 'unchanged' });
  expect((await pullRequestsFor(sandbox, name))[0].head).toEqual(pull.head);

  // Direct and as a parent, each deleted and left running when switched off.
  const spec = {
    platform: {
      cicd: { crossplaneAnsible: true },
      network: {
        ciliumLb: true,
        certManagerInstall: true,
        certManagerSelfsigned: true,
      },
    },
  };
  const second = manifestFile(name, spec);
  expect(await request(second)).toEqual({
    ...created,
    result: 'updated',
    applications: expect.arrayContaining([
      `Creates cilium-lb-${name} (ApplicationSet cilium-lb-clusterbook).`,
    ]),
  });
  expect(parse((await proposedFile(sandbox, name))!).spec).toEqual({
    ...spec,
    kubeconfigSecretRef: teamSecret(name),
  });
  expect(await pullRequestsFor(sandbox, name)).toHaveLength(1);

  // A5: a wait that runs out is no success.
  const early = await cli([
    'request',
    second,
    '--wait',
    '--timeout=4',
    '--json',
  ]);
  expect(early.code).toBe(3);
  expect(JSON.parse(early.stdout)).toMatchObject({
    pullRequestUrl: pull.html_url,
    status: { phase: 'Proposed' },
    error: { message: expect.stringContaining('Gave up after 4 s') },
  });

  const [registered] = await Promise.all([
    request(second, '--wait', '--timeout=120'),
    sandbox.gitea.client.mergePullRequest(
      sandbox.state.gitea.repo,
      pull.number,
    ),
  ]);
  // No waiting here: --wait has returned.
  expect(await installedOn(sandbox, name)).toEqual({
    'cicd-crossplane-ansible': 'v1.1.0',
    'network-cert-manager-install': 'v1.1.0',
    'network-cert-manager-selfsigned': 'v1.1.0',
    'network-cilium-lb': 'v1.1.0',
  });
  const { status } = await sandbox.kubernetes.client.request<{
    status: { ip: string };
  }>(
    `/apis/cluster.stuttgart-things.com/v1alpha1/namespaces/team-payments/clusterregistrations/${name}`,
  );
  expect(status.ip).toMatch(/^10\.31\.103\.\d+$/);
  expect(registered.status).toMatchObject({
    label: 'Registered',
    facts: [{ value: status.ip }, { value: `*.${name}.example.org` }],
  });

  await test.step('status and list show it', async () => {
    const shown = await cli(['status', name]);
    expect(shown.stdout).toContain(`${name}: Registered.`);
    expect(shown.stdout).toContain(`IP address: ${status.ip}\n`);
    const { argoCd } = JSON.parse(
      (await cli(['status', name, '--json'])).stdout,
    );
    expect(argoCd.connection).toBe('reachable');
    expect(argoCd.components).toContainEqual({
      id: 'network.ciliumLb',
      state: 'Healthy',
      version: 'v1.1.0',
    });
    const listed = await cli(['list', '--namespace', 'team-payments']);
    expect(listed.stdout).toMatch(
      new RegExp(`^${name} +team-payments .* Registered +${status.ip} `, 'm'),
    );
    expect(listed.stdout).not.toContain('team-platform');
  });

  await test.step('the doctor finds no drift between the catalogues and the sets', async () => {
    const { targets } = JSON.parse((await cli(['doctor', '--json'])).stdout);
    const checks = targets[0].checks.filter(({ id }) => id === 'components');
    expect(checks[0].subject).toBe('ClusterRegistration');
    expect(checks.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
  });

  await test.step('a rebuilt cluster is ready only with its new kubeconfig', async () => {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { ...teamSecret(name), namespace: 'argocd' },
    };
    const { client } = sandbox.kubernetes;
    const old = await client.get<{ data: { kubeconfig: string } }>(secret);
    const file = testInfo.outputPath('kubeconfig');
    writeFileSync(file, atob(old!.data.kubeconfig).replace('6443', '7443'));
    const wait = seconds =>
      cli(['wait', name, '--kubeconfig', file, '--timeout', seconds]);

    const stale = await wait('2');
    expect(stale.code).toBe(3);
    expect(stale.stderr).toContain('with another kubeconfig');

    await client.patch(secret, {
      data: { kubeconfig: readFileSync(file, 'base64') },
    });
    expect(await wait('60')).toMatchObject({ code: 0 });
  });

  await test.step('what is switched off goes or stays, as the catalogue says', async () => {
    const edits = [
      'cicd.crossplaneAnsible=false',
      'network.ciliumLb=false',
      'network.certManagerInstall=false',
      'network.certManagerSelfsigned=false',
      'security.kyverno=true',
    ].map(edit => `platform.${edit}`);
    const [changed] = await Promise.all([
      cli(['set', name, ...edits, '--confirm', '--wait', '--timeout=120']),
      mergeTitled(sandbox, name),
    ]);
    expect(changed.code, changed.stderr).toBe(0);
    expect(await installedOn(sandbox, name)).toHaveProperty('security-kyverno');

    await expect
      .poll(() => applicationsOf(sandbox, name))
      .toEqual([
        `${name}.security-kyverno`,
        `cluster-project-${name}`,
        `kyverno-install-security-${name}`,
      ]);
    expect(await installedOn(sandbox, name)).toEqual({
      'cicd-crossplane-ansible': 'v1.1.0',
      'network-cert-manager-install': 'v1.1.0',
      'security-kyverno': 'v1.1.0',
    });
  });
});
