import { parse } from 'yaml';
import { portalGet } from './support/card';
import { expect, test } from './support/fixtures';
import { openForm } from './support/navigate';
import { RegisterForm } from './support/RegisterForm';

const poolOf = (name, role, quantity) => `    # About ${name}.
    - name: ${name}
      role: ${role}
      quantity: ${quantity}
`;

const rancherFile = (
  name,
  pools,
) => `apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: RancherCluster
metadata:
  name: ${name}
  namespace: team-payments
  annotations: { backstage.io/owner: 'group:default/payments' }
spec:
  kubernetesVersion: v1.33.5+rke2r1
  machinePools:
${pools.join('')}`;

const MAIN = poolOf('main', 'All', 3);

function rancherCluster(sandbox, name) {
  const { client } = sandbox.gitea;
  const { repo } = sandbox.state.gitea;
  const path = `clusters/team-payments/${name}.yaml`;
  const ref = `fleet/rancher-cluster/team-payments/${name}`;
  return {
    ref,
    read: () => client.readFile(repo, path),
    async write(...pools) {
      await client.commitFiles(repo, {
        files: { [path]: rancherFile(name, pools) },
      });
      await expect
        .poll(async () => {
          const { body } = await portalGet(
            sandbox,
            `/cluster-registration/changes/${ref}`,
          );
          return body.subject?.manifest;
        })
        .toEqual(parse(rancherFile(name, pools)));
    },
    async mergeAll(count) {
      const pulls = (await client.listPullRequests(repo)).filter(({ title }) =>
        title.endsWith(` ${name}`),
      );
      expect(pulls).toHaveLength(count);
      for (const { number } of pulls) {
        await client.mergePullRequest(repo, number);
      }
    },
  };
}

test('no form keeps the values or the step of the one before', async ({
  page,
}) => {
  const errors: Error[] = [];
  page.on('pageerror', error => errors.push(error));
  const form = new RegisterForm(page);
  const follow = async (link, title = link) => {
    await page.getByRole('link', { name: link, exact: true }).click();
    await expect(
      page.getByRole('heading', { name: title }).last(),
    ).toBeVisible();
    await expect(form.name).toHaveValue('');
  };
  const manifestOf = async name => {
    await form.identify(name);
    await form.press('Next');
    await expect(form.preview).toContainText(name);
    return parse((await form.preview.textContent())!);
  };

  // This template makes one kind, whatever a link says.
  await openForm(page, 'create-cluster', { profile: 'rancher-cluster' });
  await page.evaluate('window.sameDocument = true');
  expect((await manifestOf('first')).kind).toBe('Cluster');

  await follow('Rancher only', 'Create a bare Rancher cluster');
  expect((await manifestOf('second')).kind).toBe('RancherCluster');
  await form.press('Review');
  await expect(
    page.getByRole('row', { name: 'What happens next' }),
  ).toBeVisible();

  await follow('Register a cluster');
  const { kind, spec = {} } = await manifestOf('third');
  expect([kind, spec]).toEqual([
    'ClusterRegistration',
    {
      kubeconfigSecretRef: { name: 'team-payments.payments.third.kubeconfig' },
    },
  ]);

  // Each form has its own answers back, also after a reload.
  await page.goBack();
  await expect(form.name).toHaveValue('second');
  expect(await page.evaluate('window.sameDocument')).toBe(true);
  await page.reload();
  await expect(form.name).toHaveValue('second');
  await form.press('Start over');
  await expect(form.name).toHaveValue('');
  expect(errors).toEqual([]);
});

test('decommissioning opens no pull request whose effects were not reviewed', async ({
  page,
  sandbox,
}) => {
  const cluster = rancherCluster(sandbox, 'moved-on');
  await cluster.write(MAIN);
  const form = new RegisterForm(page);
  await openForm(page, 'decommission-cluster', { resource: cluster.ref });
  await page.getByRole('radio', { name: /destroy/i }).check();
  await page.getByLabel('Type moved-on to go ahead').fill('moved-on');
  await form.press('Review');
  await expect(
    page.getByRole('row', { name: 'What will happen' }),
  ).toBeVisible();

  // The step that was on show is done, and the next would destroy the machines.
  const { client } = sandbox.gitea;
  await client.commitFiles(sandbox.state.gitea.repo, {
    files: {
      'clusters/team-payments/moved-on.yaml': `${await cluster.read()}  destroyOnDelete: true\n`,
    },
  });
  await expect
    .poll(async () => {
      const { body } = await portalGet(
        sandbox,
        `/cluster-registration/decommissions/${cluster.ref}`,
      );
      return body.modes.find(({ id }) => id === 'destroy').steps.at(-1).state;
    })
    .toBe('due');
  await form.press('Open pull request');
  await expect(
    page.getByText('has changed since the preview').first(),
  ).toBeVisible();
  await cluster.mergeAll(0);
});

test('machine pools change one by one, beside other people’s edits', async ({
  page,
  sandbox,
  capture,
  cli,
}) => {
  const cluster = rancherCluster(sandbox, 'pools');
  const worker = (name, quantity) => poolOf(name, 'Worker', quantity);
  await cluster.write(
    MAIN,
    worker('old', 1),
    worker('web', 2),
    worker('jobs', 2),
  );
  const form = new RegisterForm(page);
  const machines = number =>
    page
      .getByRole('group', { name: `Machine pool ${number}`, exact: true })
      .getByLabel('Machines', { exact: true });
  const changes = page.getByRole('row', { name: 'Changes' });
  const diff = page.getByRole('figure', { name: /the diff/ });

  await openForm(page, 'change-cluster', { resources: [cluster.ref] });
  await machines(3).fill('6');
  await expect(diff).toContainText('quantity: 6');
  await form.press('Review');
  await expect(changes).toContainText('spec.machinePools.web.quantity: 2 → 6');

  await test.step('an edit of another pool is simply kept', async () => {
    await cluster.write(
      MAIN,
      worker('old', 1),
      worker('web', 2),
      worker('jobs', 4),
    );
    await form.press('Back');
    await expect(machines(4)).toHaveValue('4');
    await expect(diff).toBeVisible();
    await form.press('Review');
    await expect(changes).toContainText('web.quantity: 2 → 6');
    await expect(changes).not.toContainText('jobs');
  });

  const theirs = [worker('jobs', 4), worker('gpu', 1)];
  await test.step('going back is not seeing an edit of the same pool', async () => {
    await cluster.write(MAIN, worker('old', 1), worker('web', 3), ...theirs);
    await form.press('Back');
    await expect(
      page.getByText('Someone else has changed pools'),
    ).toBeVisible();
    await form.press('Review');
    await expect(
      page.getByText(/needs another look.*edited since you looked/).first(),
    ).toBeVisible();
    await capture('pools-1-conflict');
    await form.press('Load the latest, and keep my edits');
    await expect(machines(3)).toHaveValue('6');
    await expect(machines(5)).toHaveValue('1');
  });

  await form.press('Remove machine pool 2');
  await expect(diff).toContainText('-    # About old.');
  await page.getByRole('checkbox', { name: /^Yes/ }).check();
  await capture('pools-2-merged');
  await form.press('Review');
  await form.submit();

  const second = await cli(['set', cluster.ref, 'machinePools.gpu.quantity=2']);
  expect(second.code, second.stderr).toBe(0);
  await cluster.mergeAll(2);
  expect(await cluster.read()).toBe(
    rancherFile('pools', [
      MAIN,
      worker('web', 6),
      worker('jobs', 4),
      worker('gpu', 2),
    ]),
  );
});
