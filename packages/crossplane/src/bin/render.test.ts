import { parseAllDocuments } from 'yaml';
import { runScript } from '../__testUtils__/runScript';

it('renders every example, and none of them lacks anything', () => {
  const { status, stdout } = runScript('render');
  expect(status).toBe(0);
  const xrs = parseAllDocuments(stdout)
    .map(document => document.toJS())
    .filter(({ kind }) => kind === 'ClusterRegistration');

  expect(xrs.map(xr => xr.metadata.name)).toEqual([
    'payments-prod',
    'edge-1',
    'crossplane-dev1',
  ]);
  for (const xr of xrs) {
    expect(xr.status.reason).toBe('Creating');
    expect(xr.status.conditions[0]).toMatchObject({
      type: 'ComponentsValid',
      status: 'True',
    });
  }
}, 60_000);
