import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { runScript } from '../__testUtils__/runScript';
import { PACKAGE_DIR, REPOSITORY_DIR } from '../paths';
import { readYamlFile } from '../readYamlFile';

it('renders every example, and none of them lacks anything', () => {
  const { status, stdout } = runScript('render');
  expect(status).toBe(0);
  const xrs = parseAllDocuments(stdout)
    .map(document => document.toJS())
    .filter(document => document.status);

  expect(xrs.map(xr => [xr.metadata.name, xr.status.reason])).toEqual([
    ['payments-preview', 'Provisioning'],
    ['edge-2', 'DeliveringKubeconfig'],
    ['reports', 'Creating'],
    ['payments-prod', 'Creating'],
    ['edge-1', 'Creating'],
    ['crossplane-dev1', 'Creating'],
    ['load-test', 'Provisioning'],
    ['lab-1', 'Provisioning'],
    ['payments-test', 'Provisioning'],
  ]);
  for (const xr of xrs.filter(({ kind }) => kind === 'ClusterRegistration')) {
    expect(xr.status.conditions[0]).toMatchObject({
      type: 'ComponentsValid',
      status: 'True',
    });
  }
}, 60_000);

it("runs the Taskfile's command inside a Configuration's folder", () => {
  const [{ tasks }] = readYamlFile(join(REPOSITORY_DIR, 'Taskfile.yml'));
  const command = tasks.render.cmd
    .replace('{{.ROOT_DIR}}', REPOSITORY_DIR)
    .replace('{{.CLI_ARGS}}', 'examples/xr-min.yaml');
  const cwd = join(PACKAGE_DIR, 'rancher-cluster');
  expect(execSync(command, { cwd, encoding: 'utf8' })).toContain(
    'kind: Workspace',
  );
}, 60_000);
