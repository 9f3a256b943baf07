import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, test } from './support/fixtures';

const root = join(__dirname, '..');
const example = name =>
  parse(readFileSync(join(root, `examples/ci/${name}.yaml`), 'utf8'));

const SCRIPTS = {
  GitHub: {
    validate: example('github-validate').jobs.validate.steps.at(-1).run,
    register: example('github-register').jobs.register.steps.at(-1).run,
  },
  GitLab: {
    validate: example('gitlab-ci')['validate-clusters'].script.join('\n'),
    register: example('gitlab-ci')['register-cluster'].script.join('\n'),
  },
};

for (const [host, scripts] of Object.entries(SCRIPTS)) {
  test(`the scripts of the ${host} workflows run as they stand`, async ({
    sandbox: { state, gitea },
  }, testInfo) => {
    const cwd = testInfo.outputPath('repository');
    const run = script =>
      spawnSync('bash', ['-ec', script], {
        cwd,
        encoding: 'utf8',
        env: {
          PATH: process.env.PATH,
          BACKSTAGE_URL: state.portalUrl,
          BACKSTAGE_TOKEN: state.ciToken,
          MANIFEST: 'cluster.yaml',
          GITHUB_OUTPUT: 'outputs',
          CI_MERGE_REQUEST_DIFF_BASE_SHA: 'HEAD^',
        },
        timeout: 60_000,
      });
    const commit =
      'git add cluster.yaml; git -c user.name=test -c user.email=test@example.org commit -qm change';
    const manifest = await gitea.client.readFile(
      state.gitea.repo,
      'clusters/team-payments/checkout-prod.yaml',
    );
    cpSync(
      join(root, 'packages/cli/dist/clusterreg.cjs'),
      join(cwd, '.ci/clusterreg.cjs'),
    );
    writeFileSync(join(cwd, 'cluster.yaml'), manifest!);
    expect(run(`git init -q; ${commit}`).status).toBe(0);

    const registered = run(scripts.register);
    expect(registered.status, registered.stderr).toBe(0);
    const result = JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8'));
    expect(result).toMatchObject({
      result: 'unchanged',
      status: { phase: 'Ready' },
    });
    if (host === 'GitHub') {
      expect(readFileSync(join(cwd, 'outputs'), 'utf8')).toMatch(
        /^ip=10\.[\d.]+\n$/,
      );
    }

    const changed = parse(manifest!);
    changed.spec.clusterType = 'another';
    writeFileSync(join(cwd, 'cluster.yaml'), JSON.stringify(changed));
    expect(run(`${commit}; ${scripts.validate}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        'cluster.yaml:1: error: spec.clusterType: The cluster type cannot change',
      ),
    });
  });
}
