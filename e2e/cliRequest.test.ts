import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, test } from './support/fixtures';
import { branches, proposedFile, pullRequestsFor } from './support/repository';
import { teamSecret } from './support/teamSecret';

const owner = 'group:default/payments';

/** Runs the template over the scaffolder's own API, with no check of the CLI's before it. */
async function runTemplate({ state }, values) {
  const call = (path, body?) =>
    fetch(`${state.portalUrl}/api/scaffolder/v2/tasks${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${state.ciToken}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    }).then(response => response.json());
  const templateRef = 'template:default/register-cluster';
  const { id } = await call('', { templateRef, values });
  let events;
  await expect
    .poll(async () => (events = await call(`/${id}/events`)).at(-1)?.type)
    .toBe('completion');
  return { ...events.at(-1).body, log: events.map(e => e.body.message) };
}

test('a wrong request names its field and leaves no branch', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const before = await branches(sandbox);
  const cicd = toggles => ({ platform: { cicd: toggles } });
  const cases: [string, object, RegExp][] = [
    ['Edge_1', {}, /metadata\.name: "Edge_1" is not a valid name/],
    [
      'checkout-prod',
      {},
      /metadata\.name: .*already taken.*checkout-prod\.yaml/,
    ],
    // A4
    [
      'ci-typo',
      cicd({ tekon: true }),
      /spec\.platform\.cicd\.tekon: .*"tekton"/,
    ],
    [
      'ci-text',
      cicd({ kro: 'false' }),
      /spec\.platform\.cicd\.kro: Must be true or false/,
    ],
  ];
  for (const [name, spec, message] of cases) {
    const { code, stderr } = await cli(['request', manifestFile(name, spec)]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/manifest-\d\.yaml:\d+: error: /);
    expect(stderr).toMatch(message);

    const { error } = await runTemplate(sandbox, { name, owner, spec });
    expect(error.message).toMatch(message);
  }
  // Only the portal knows that a name is taken, so this finding comes through the task.
  const taken = manifestFile('checkout-prod', {});
  const { stdout } = await cli(['request', taken, '--json']);
  expect(JSON.parse(stdout).findings).toContainEqual(
    expect.objectContaining({
      code: 'name-taken',
      path: 'metadata.name',
      file: taken,
    }),
  );
  expect(await branches(sandbox)).toEqual(before);
});

test('A3: the required values alone give the file that the form’s values give', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const name = 'ci-defaults';
  await runTemplate(sandbox, { name, owner });
  const file = manifestFile(name, { kubeconfigSecretRef: teamSecret(name) });
  expect(await proposedFile(sandbox, name)).toBe(readFileSync(file, 'utf8'));

  const { output } = await runTemplate(sandbox, {
    name,
    owner,
    target: 'fleet',
    namespace: 'team-payments',
    spec: { clusterType: 'default', platform: { cicd: { tekton: false } } },
  });
  expect(output.result).toBe('unchanged');
  expect((await cli(['request', file])).stdout).toBe(
    `Already proposed in ${output.pullRequestUrl}\n`,
  );
});

test('F7: template syntax in a value stays as it was typed', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const annotations = {
    'example.org/a': '${{ secrets.token }}',
    'example.org/b': '{% for i in range(9) %}x{% endfor %}',
    'example.org/c': '{{ .Values.x }} ${{ 6 * 7 }}',
  };
  const description = Object.values(annotations).join(' ');
  const spec = { annotations };

  const { output, log } = await runTemplate(sandbox, {
    name: 'ci-braces',
    owner,
    description,
    spec,
  });
  expect(output.result).toBe('created');
  const written = parse((await proposedFile(sandbox, 'ci-braces'))!);
  expect(written.spec).toEqual({
    ...spec,
    kubeconfigSecretRef: teamSecret('ci-braces'),
  });
  expect(written.metadata.annotations['kubernetes.io/description']).toBe(
    description,
  );
  const [pull] = await pullRequestsFor(sandbox, 'ci-braces');
  expect([pull.body, ...log].join('\n')).not.toContain('xxxxxxxxx');

  await cli(['request', manifestFile('ci-braces-cli', spec)]);
  expect(parse((await proposedFile(sandbox, 'ci-braces-cli'))!).spec).toEqual({
    ...spec,
    kubeconfigSecretRef: teamSecret('ci-braces-cli'),
  });
});

test('a token for only the scaffolder and the catalog can request, but not wait', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const env = { BACKSTAGE_TOKEN: `request-only-${sandbox.state.ciToken}` };
  const file = manifestFile('ci-restricted');
  expect(await cli(['request', file], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Opened http/),
  });

  const { code, stdout, stderr } = await cli(['request', file, '--wait'], env);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Already proposed in http/);
  expect(stderr).toContain(
    '--wait, wait, status and list need cluster-registration',
  );
});

test('a wrong token is refused, and not printed', async ({
  cli,
  manifestFile,
}) => {
  const { code, stdout, stderr } = await cli(
    ['request', manifestFile('ci-stranger'), '--json'],
    { BACKSTAGE_TOKEN: 'not-the-right-token' },
  );
  expect(code).toBe(1);
  expect(stderr).toContain('does not accept BACKSTAGE_TOKEN');
  expect(stdout + stderr).not.toContain('not-the-right-token');
});

test('a portal that drops the connection exits with 3', async ({
  cli,
  manifestFile,
}) => {
  const server = createServer(socket => socket.resetAndDestroy()).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  const BACKSTAGE_URL = `http://127.0.0.1:${server.address().port}`;
  const { code, stdout } = await cli(
    ['request', manifestFile('ci-offline'), '--json'],
    { BACKSTAGE_URL },
  );
  server.close();
  expect(code).toBe(3);
  expect(JSON.parse(stdout).error.message).toContain(
    `Cannot reach ${BACKSTAGE_URL}`,
  );
});

test('no token reaches the portal’s log, even when Gitea fails', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  await sandbox.gitea.server.stop();
  try {
    expect((await cli(['request', manifestFile('ci-outage')])).code).toBe(3);
  } finally {
    await sandbox.gitea.server.start();
  }
  const log = readFileSync(join(sandbox.logDirectory, 'portal.log'), 'utf8');
  const { CI_TOKEN, GITEA_TOKEN, KUBERNETES_PROXY_TOKEN } = sandbox.environment;
  expect(log).toContain('ci-outage');
  expect(
    [CI_TOKEN, GITEA_TOKEN, KUBERNETES_PROXY_TOKEN].filter(token =>
      log.includes(token),
    ),
  ).toEqual([]);
});
