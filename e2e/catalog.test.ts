import { merge } from 'lodash';
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { cardOf } from './support/card';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';
import { notificationsAbout } from './support/notificationsAbout';
import { pullRequestsFor } from './support/repository';

const SLOWLY = { timeout: 60_000 };

/** Waits until it has been sent, and finds its link on the page of notifications. */
async function openNotification(page, sandbox, title: string) {
  await expect
    .poll(() => notificationsAbout(sandbox, title), { timeout: 120_000 })
    .not.toEqual([]);
  await navigate(page, '/notifications');
  return page.getByRole('link', { name: title });
}

test.describe('the catalog and notifications', () => {
  let entityOf: (name: string) => Promise<object | undefined>;
  let register: (name: string) => Promise<{ number: number; url: string }>;

  test.beforeEach(({ sandbox, request }) => {
    const headers = { authorization: `Bearer ${sandbox.state.ciToken}` };
    entityOf = async name => {
      const response = await request.get(
        `/api/catalog/entities/by-name/resource/default/${name}`,
        { headers },
      );
      return response.status() === 404 ? undefined : response.json();
    };
    register = async name => {
      const data = { name, owner: 'payments', spec: {} };
      await expect(
        await request.post('/api/cluster-registration/requests', {
          headers,
          data,
        }),
      ).toBeOK();
      const [{ number, html_url: url }] = await pullRequestsFor(sandbox, name);
      return { number, url };
    };
  });

  test('C2: the catalog holds a cluster while its pull request is open, and no longer', async ({
    sandbox: { gitea, state },
  }) => {
    const { number, url } = await register('second-thoughts');
    await expect
      .poll(() => entityOf('second-thoughts'), SLOWLY)
      .toMatchObject({
        metadata: {
          links: [{ url, title: expect.stringContaining('Pending') }],
        },
        relations: [{ type: 'ownedBy', targetRef: 'group:default/payments' }],
      });
    await gitea.client.closePullRequest(state.gitea.repo, number);
    await expect
      .poll(() => entityOf('second-thoughts'), SLOWLY)
      .toBeUndefined();
  });

  test('the owner is notified of a ready cluster, and the link leads to it', async ({
    page,
    capture,
    sandbox,
  }) => {
    const { gitea, state } = sandbox;
    const { number } = await register('announced');
    await gitea.client.mergePullRequest(state.gitea.repo, number);

    const notification = await openNotification(
      page,
      sandbox,
      'Cluster announced is ready',
    );
    await expect(notification).toHaveCount(1);
    await capture('notifications');

    await notification.click();
    await expect(page).toHaveURL(/\/catalog\/default\/resource\/announced$/);
    expect(await entityOf('announced')).toMatchObject({
      metadata: {
        annotations: {
          'backstage.io/edit-url': expect.stringMatching(
            /_edit\/main\/.*\/announced\.yaml$/,
          ),
        },
      },
    });
  });

  test('a target’s templates fill the entity and the ways in, follow a change, and tell of a wrong value', async ({
    page,
    cli,
    manifestFile,
    sandbox: { gitea, state },
  }) => {
    const name = 'templated';
    const manifest = parse(readFileSync(manifestFile(name), 'utf8'));
    const commit = (env, dashboard) =>
      gitea.client.commitFiles(state.gitea.repo, {
        files: {
          [`clusters/team-payments/${name}.yaml`]: stringify(
            merge(manifest, {
              metadata: {
                annotations: {
                  'grafana/overview-dashboard': dashboard,
                  'example.org/private': 'a',
                },
              },
              spec: { labels: { env } },
            }),
          ),
        },
      });
    const metadataWith = async tag => {
      await expect
        .poll(() => entityOf(name), SLOWLY)
        .toMatchObject({ metadata: { tags: [tag] } });
      return (await entityOf(name)).metadata;
    };

    await commit('dev', 'https://grafana.example.org/d/a');
    const { annotations } = await metadataWith('dev');
    expect(annotations).toMatchObject({
      'grafana/overview-dashboard': 'https://grafana.example.org/d/a',
      'grafana/alert-label-selector': `cluster=${name}`,
    });
    expect(Object.keys(annotations)).not.toContain('example.org/private');

    await commit('staging', 'data:text/html,a');
    expect(
      Object.keys((await metadataWith('staging')).annotations),
    ).not.toContain('grafana/overview-dashboard');
    await navigate(page, `/catalog/default/resource/${name}`);
    const { card, badge } = cardOf(page);
    await expect(badge).toHaveText('Registered', SLOWLY);
    await expect(card.locator('[data-diagnosis=value-left-out]')).toContainText(
      'grafana/overview-dashboard',
    );
    expect((await cli(['status', name])).stdout).toMatch(
      /^API server: https:\/\/10\.[\d.]+:6443$/m,
    );
    await gitea.client.commitFiles(state.gitea.repo, {
      files: { [`clusters/team-payments/${name}.yaml`]: null },
    });
    // Or the doctor would warn of it in another test.
    await expect.poll(() => entityOf(name), SLOWLY).toBeUndefined();
  });

  test('a cluster whose name another team has gets a page of its own, and all leads there', async ({
    page,
    capture,
    manifestFile,
    sandbox,
  }) => {
    const { gitea, state } = sandbox;
    const name = 'build-farm';
    const resourceOf = async entity =>
      (await entityOf(entity))?.metadata.annotations[
        'cluster-registration/resource'
      ];
    const own = `fleet/cluster-registration/team-payments/${name}`;
    const path = `clusters/team-payments/${name}.yaml`;
    const commit = text =>
      gitea.client.commitFiles(state.gitea.repo, { files: { [path]: text } });
    await commit(readFileSync(manifestFile(name), 'utf8'));

    await navigate(page, `/clusters?search=${name}&namespace=team-payments`);
    await page.getByRole('link', { name, exact: true }).click(SLOWLY);
    const url = page.url();
    const entity = url.split('/').pop();
    await expect.poll(() => resourceOf(entity), SLOWLY).toBe(own);
    expect(await resourceOf(name)).toContain('/team-platform/');
    await page.reload();
    await expect(cardOf(page).badge).toHaveText('Blocked', SLOWLY);
    await expect(
      page.getByRole('link', { name: 'Decommission' }),
    ).toHaveAttribute('href', new RegExp(encodeURIComponent(own)));
    await capture('card-name-taken');

    await expect(
      await openNotification(page, sandbox, `Cluster ${name} is blocked`),
    ).toHaveAttribute('href', new URL(url).pathname);

    await commit(null);
    await expect.poll(() => entityOf(entity), SLOWLY).toBeUndefined();
    expect(await resourceOf(name)).toContain('/team-platform/');
  });

  test('a cluster does not lead to another provider’s entity of its name', async ({
    request,
    sandbox: { gitea, state },
  }) => {
    const name = 'ledger';
    const headers = { authorization: `Bearer ${state.ciToken}` };
    await gitea.client.commitFiles(state.gitea.repo, {
      newBranch: 'inventory',
      files: {
        'catalog-info.yaml': stringify({
          apiVersion: 'backstage.io/v1alpha1',
          kind: 'Resource',
          metadata: { name },
          spec: { type: 'database', owner: 'platform' },
        }),
      },
    });
    const target = `${state.gitea.url}/${state.gitea.repo}/src/branch/inventory/catalog-info.yaml`;
    await expect(
      await request.post('/api/catalog/locations', {
        headers,
        data: { type: 'url', target },
      }),
    ).toBeOK();
    await expect.poll(() => entityOf(name), SLOWLY).toBeDefined();

    const answer = await request.post('/api/cluster-registration/requests', {
      headers,
      data: { name, owner: 'payments', spec: {} },
    });
    const entity = (await answer.json()).entityRef.split('/').pop();
    await expect
      .poll(() => entityOf(entity), SLOWLY)
      .toMatchObject({
        metadata: { title: name },
        spec: { type: 'kubernetes-cluster' },
      });
    expect(await entityOf(name)).toMatchObject({ spec: { type: 'database' } });
  });
});
