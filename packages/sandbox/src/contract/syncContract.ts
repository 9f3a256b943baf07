import {
  apiVersionOf,
  CLUSTER_REGISTRATION,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { argoCdRef } from '../argoCd/argoCdRef';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { Resource, ResourceRef } from '../kubernetes/types';
import { waitFor } from '../process/waitFor';
import type { Sandbox } from '../Sandbox';

type Xr = Resource<{ labels: Record<string, string> }>;

const XR = {
  apiVersion: apiVersionOf(CLUSTER_REGISTRATION),
  kind: CLUSTER_REGISTRATION.kind,
};
const OPTIONS = 'argocd.argoproj.io/sync-options';

// Argo CD's default retries would hold a fix up for over two minutes.
const AT_ONCE = { timeoutMs: 45_000, intervalMs: 200 };

/** A registration in a team's folder. It is paused, so that nothing is composed for it. */
class File {
  readonly ref: ResourceRef;
  readonly path: string;

  constructor(
    name: string,
    private readonly annotations: object = {},
    namespace = 'team-payments',
  ) {
    this.ref = refTo(XR, `sync-${name}`, namespace);
    this.path = `clusters/${namespace}/sync-${name}.yaml`;
  }

  with(step: string, spec: object = {}): [File, string] {
    const annotations = { 'crossplane.io/paused': 'true', ...this.annotations };
    const metadata = { ...this.ref.metadata, annotations };
    return [
      this,
      writeYaml({ ...XR, metadata, spec: { labels: { step }, ...spec } }),
    ];
  }

  get removed(): [File, null] {
    return [this, null];
  }
}

class Fleet {
  constructor(readonly sandbox: Sandbox) {}

  async commit(...files: [File, string | null][]): Promise<void> {
    const { gitea, state } = this.sandbox;
    await gitea.client.commitFiles(state.gitea.repo, {
      files: Object.fromEntries(files.map(([{ path }, text]) => [path, text])),
    });
  }

  /** Of each live resource, or null where there is none. */
  steps(...files: File[]): Promise<(string | null)[]> {
    return Promise.all(
      files.map(async ({ ref }) => {
        const live = await this.sandbox.kubernetes.client.get<Xr>(ref);
        return live?.spec?.labels.step ?? null;
      }),
    );
  }

  async reaches(files: File[], steps: (string | null)[]): Promise<void> {
    const probe = async (): Promise<boolean> => {
      assert.deepEqual(await this.steps(...files), steps);
      return true;
    };
    await waitFor('the sync', probe, AT_ONCE);
  }

  /** Until the tool has said this of the payments team's folder. */
  async reports(text: string): Promise<void> {
    const { argoCd, kubernetes, logDirectory } = this.sandbox;
    const application = argoCdRef(KINDS.application, 'clusters.team-payments');
    const said = async (): Promise<string> =>
      argoCd
        ? JSON.stringify((await kubernetes.client.get(application))?.status)
        : readFileSync(join(logDirectory, 'sync.log'), 'utf8');
    await waitFor(
      `a report of ${text}`,
      async () => (await said()).includes(text),
      AT_ONCE,
    );
  }
}

async function appliesAndPrunes(fleet: Fleet): Promise<void> {
  const files = [
    new File('changed'),
    new File('pruned'),
    new File('no-delete', { [OPTIONS]: 'Delete=false' }),
    new File('no-prune', { [OPTIONS]: 'Prune=false' }),
  ];
  const [changed, ...others] = files;
  await fleet.commit(...files.map(each => each.with('one')));
  await fleet.reaches(files, ['one', 'one', 'one', 'one']);

  await fleet.commit(changed.with('two'), ...others.map(each => each.removed));
  await fleet.reaches(files, ['two', null, null, 'one']);
  // After a later sync, the one that could have pruned it is over.
  await fleet.commit(changed.removed);
  await fleet.reaches(files, [null, null, null, 'one']);
  await fleet.sandbox.kubernetes.client.delete(files[3].ref);
}

async function heals(fleet: Fleet): Promise<void> {
  const { client } = fleet.sandbox.kubernetes;
  const files = [new File('edited'), new File('deleted')];
  await fleet.commit(...files.map(each => each.with('git')));
  await fleet.reaches(files, ['git', 'git']);

  await Promise.all([
    client.patch(files[0].ref, { spec: { labels: { step: 'x', own: 'x' } } }),
    client.delete(files[1].ref),
  ]);
  await fleet.reaches(files, ['git', 'git']);
  const edited = await client.get<Xr>(files[0].ref);
  assert.equal(edited?.spec?.labels.own, 'x');
  await fleet.commit(...files.map(each => each.removed));
  await fleet.reaches(files, [null, null]);
}

async function holdsBackOneFolder(fleet: Fleet): Promise<void> {
  const files = [
    new File('broken'),
    new File('neighbour'),
    new File('leaving'),
    new File('elsewhere', {}, 'team-platform'),
  ];
  const [broken, neighbour, leaving, elsewhere] = files;
  await fleet.commit(...files.map(each => each.with('good')));
  await fleet.reaches(files, ['good', 'good', 'good', 'good']);

  const [, text] = broken.with('bad');
  // Each by what is reported of it.
  const flaws = {
    'sync-broken.yaml': `${text}a: [`,
    unheardOf: broken.with('bad', { unheardOf: 1 })[1],
    v9alpha9: text.replace('v1alpha1', 'v9alpha9'),
  };
  for (const [index, [report, flawed]] of Object.entries(flaws).entries()) {
    await fleet.commit(
      [broken, flawed],
      neighbour.with('later'),
      elsewhere.with(report),
      ...(index === 0 ? [leaving.removed] : []),
    );
    await fleet.reports(report);
    await fleet.reaches([elsewhere], [report]);
    assert.deepEqual(await fleet.steps(...files), [
      ...['good', 'good', 'good'],
      report,
    ]);
  }

  await fleet.commit(broken.removed, elsewhere.removed);
  await fleet.reaches(files, [null, 'later', null, null]);
  await fleet.commit(neighbour.removed);
  await fleet.reaches([neighbour], [null]);
}

async function failsAlone(fleet: Fleet): Promise<void> {
  const files = [new File('refused'), new File('accepted')];
  const [refused, accepted] = files;
  await fleet.commit(refused.with('bad', { mistyped: 1 }), accepted.with('ok'));
  await fleet.reports('mistyped');
  await fleet.reaches(files, [null, 'ok']);

  await fleet.commit(refused.with('fixed'), accepted.removed);
  await fleet.reaches(files, ['fixed', null]);
  await fleet.commit(refused.removed);
  await fleet.reaches([refused], [null]);
}

const CASES = {
  'applies and prunes, which Prune=false stops and Delete=false does not':
    appliesAndPrunes,
  'undoes an edit and a deletion by hand, and keeps what Git does not set':
    heals,
  'holds back the whole folder of a file that it cannot read or compare, and no other, until the fix':
    holdsBackOneFolder,
  'applies past a new file that the API server refuses, and takes up its fix at once':
    failsAlone,
};

/** What Argo CD does with the shipped Application, and the sync simulator must do too. Both run these. */
export const SYNC_CONTRACT = Object.entries(CASES).map(([title, run]) => ({
  title,
  run: (sandbox: Sandbox): Promise<void> => run(new Fleet(sandbox)),
}));
