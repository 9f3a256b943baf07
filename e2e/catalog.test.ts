import { expect, test } from './support/fixtures';
import { pullRequestsFor } from './support/repository';

const SLOWLY = { timeout: 60_000 };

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
    sandbox: { gitea, state },
  }) => {
    const { number } = await register('announced');
    await gitea.client.mergePullRequest(state.gitea.repo, number);

    await page.goto('/');
    await page.getByRole('link', { name: 'Notifications' }).click();
    const notification = page.getByRole('link', {
      name: 'Cluster announced is ready',
    });
    await expect(async () => {
      await page.reload();
      await expect(notification).toHaveCount(1, { timeout: 10_000 });
    }).toPass({ timeout: 120_000 });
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
});
