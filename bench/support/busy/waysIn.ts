import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { OnStop } from '../../Benchmark';
import { runTask } from '../runTask';
import { NAMESPACE } from '../seedRegistered';
import type { Fleet } from '../startFleet';
import { RAW_CLUSTERS } from './seedBusy';

type Way = 'form' | 'REST' | 'CLI' | 'MCP';

/** By flow. Each call asks for something new. */
export type WaysIn = Record<
  string,
  Partial<Record<Way, () => Promise<unknown>>>
>;

const ROOT = join(__dirname, '../../..');
const CLI = join(ROOT, 'packages/cli/dist/clusterreg.cjs');
const run = promisify(execFile);

export const refOf = (index: number): string =>
  `fleet/cluster-registration/${NAMESPACE}/cluster-${index}`;

async function connectAgent(
  portalUrl: string,
  onStop: OnStop,
): Promise<Client> {
  const signedIn = await fetch(`${portalUrl}/api/auth/guest/refresh`);
  const { token } = (await signedIn.json()).backstageIdentity;
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(
      new URL(`${portalUrl}/api/mcp-actions/v1`),
      { requestInit: { headers: { authorization: `Bearer ${token}` } } },
    ),
  );
  onStop(() => client.close());
  return client;
}

/** Every flow, through each interface that offers it. A form is its template's task. */
export async function waysIn(fleet: Fleet, onStop: OnStop): Promise<WaysIn> {
  const { portalUrl, ciToken } = fleet.sandbox.state;
  await run('npm', ['run', '-s', 'cli', '--', '--help'], { cwd: ROOT });
  const agent = await connectAgent(portalUrl, onStop);

  const rest = (path: string, body?: object): Promise<unknown> =>
    fleet.call(`/cluster-registration${path}`, body);
  const cli = (...args: string[]): Promise<unknown> =>
    run(process.execPath, [CLI, ...args], {
      env: {
        ...process.env,
        BACKSTAGE_URL: portalUrl,
        BACKSTAGE_TOKEN: ciToken,
      },
      maxBuffer: Infinity,
    });
  async function mcp(
    tool: string,
    input: Record<string, unknown>,
  ): Promise<void> {
    const name = `cluster-registration.${tool}`;
    const { isError, content } = await agent.callTool({
      name,
      arguments: input,
    });
    if (isError) {
      throw new Error(`${tool} failed: ${JSON.stringify(content)}`);
    }
  }

  let count = 0;
  const request = () => ({ name: `new-${++count}`, owner: 'payments' });
  const manifestFile = (): string => {
    const file = join(fleet.sandbox.logDirectory, 'new.json');
    const manifest = {
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: {
        name: request().name,
        annotations: { 'backstage.io/owner': 'payments' },
      },
      spec: {},
    };
    writeFileSync(file, JSON.stringify(manifest));
    return file;
  };
  const patch = () => ({ spec: { labels: { round: `r${++count}` } } });
  const edit = (): string => `labels.round=r${++count}`;
  const resources = [refOf(1)];
  const filter = { namespace: [NAMESPACE] };
  const wave = () => ({ patch: patch(), waveSize: 10 });
  const raw = () => ({
    names: [`raw-${++count % RAW_CLUSTERS}`],
    owner: 'payments',
    namespace: NAMESPACE,
  });
  const leaving = () => ({
    resource: refOf(++count),
    mode: 'keep',
    confirm: `cluster-${count}`,
  });

  return {
    request: {
      form: () =>
        runTask(fleet, 'register-cluster', { ...request(), spec: {} }),
      REST: () => rest('/requests', request()),
      CLI: () => cli('request', manifestFile()),
      MCP: () => mcp('request', request()),
    },
    change: {
      form: () =>
        runTask(fleet, 'change-cluster', {
          resources,
          change: { patch: patch() },
        }),
      REST: () => rest('/changes', { resources, patch: patch() }),
      CLI: () => cli('set', refOf(1), edit()),
      MCP: () => mcp('change', { resources, patch: patch() }),
    },
    wave: {
      form: () => runTask(fleet, 'change-cluster', { filter, change: wave() }),
      REST: () => rest('/changes', { filter, ...wave() }),
      CLI: () => cli('set', '--namespace', NAMESPACE, '--wave-size=10', edit()),
      MCP: () => mcp('change', { filter, ...wave() }),
    },
    import: {
      form: () => runTask(fleet, 'import-clusters', raw()),
      REST: () => rest('/imports', raw()),
      CLI: () =>
        cli(
          'import',
          '--propose',
          ...raw().names,
          '--owner=payments',
          '--namespace',
          NAMESPACE,
        ),
    },
    decommission: {
      form: () => runTask(fleet, 'decommission-cluster', leaving()),
      REST: () => rest('/decommissions', leaving()),
      CLI: () => {
        const { resource, confirm } = leaving();
        return cli(
          'decommission',
          resource,
          '--mode=keep',
          '--confirm',
          confirm,
        );
      },
    },
    history: { REST: () => rest(`/resources/${refOf(++count)}/history`) },
    list: {
      REST: () => rest('/resources'),
      CLI: () => cli('list'),
      MCP: () => mcp('list', {}),
    },
    wait: { CLI: () => cli('wait', refOf(0)) },
    doctor: {
      REST: () => rest('/doctor'),
      CLI: () => cli('doctor'),
    },
  };
}
