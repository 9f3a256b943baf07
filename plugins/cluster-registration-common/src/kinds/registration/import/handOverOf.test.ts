import { handOverOf } from './handOverOf';
import { protectionFor } from './protection';

const SYNC = 'argocd.argoproj.io/sync-options';
const ARGO = { 'argocd.argoproj.io/tracking-id': 'old:x' };
const OWNED = { 'cluster.stuttgart-things.com/owner': 'team-a/edge' };
const FLUX = { labels: { 'kustomize.toolkit.fluxcd.io/name': 'old' } };
const resource = (annotations = {}, metadata = {}) => ({
  metadata: { name: 'edge', annotations, ...metadata },
});
const SAFE = protectionFor({}, resource());
const file = (annotations = {}, editable = true) => ({
  path: 'raw/edge.yaml',
  manifest: resource(annotations),
  editable,
});
const entry = more => ({
  ref: { namespace: 'team-a', name: 'edge' },
  proposals: [],
  ...more,
});

it.each([
  ['protect portal', { live: resource(ARGO), files: [file()] }],
  ['protect portal', { live: resource(), files: [file()] }],
  ['protect portal', { live: resource({ ...ARGO, ...SAFE }), files: [file()] }],
  [
    'protect portal',
    {
      live: resource(OWNED),
      files: [file()],
      registration: entry({ merged: {} }),
    },
  ],
  [
    'protect reviewer',
    { live: resource(ARGO), files: [file()], pullRequestUrl: 'url' },
  ],
  ['protect sync', { live: resource(ARGO), files: [file(SAFE)] }],
  [
    'protect sync',
    { live: resource({ ...SAFE, [SYNC]: 'Prune=false' }), files: [file(SAFE)] },
  ],
  [
    'adopt portal',
    { live: resource({ ...ARGO, ...SAFE }), files: [file(SAFE)] },
  ],
  [
    'adopt reviewer',
    {
      live: resource(SAFE),
      files: [file(SAFE)],
      registration: entry({ proposals: [{ url: 'url' }] }),
    },
  ],
  [
    'adopt sync',
    {
      live: resource({ ...ARGO, ...SAFE }),
      files: [],
      registration: entry({ merged: {} }),
    },
  ],
  [
    'release you',
    {
      live: resource({ ...ARGO, ...OWNED }),
      files: [],
      registration: entry({ live: {} }),
    },
  ],
  [
    'done nobody',
    {
      live: resource({ ...SAFE, ...OWNED }),
      files: [],
      registration: entry({ live: {} }),
    },
  ],
  ['adopt portal', { live: resource(), files: [] }],
  ['protect you', { live: resource({}, FLUX), files: [] }],
  [
    'protect you',
    {
      live: resource({}, { managedFields: [{ manager: 'argocd-controller' }] }),
      files: [],
    },
  ],
  [
    'protect you',
    {
      live: resource({ ...SAFE, 'meta.helm.sh/release-name': 'old' }),
      files: [],
    },
  ],
  ['protect you', { live: resource(), files: [file({}, false)] }],
  ['protect you', { live: resource(), files: [file(), file()] }],
  [
    'detach you',
    {
      live: resource({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }, FLUX),
      files: [],
    },
  ],
])('is at "%s" in case %#', (expected, facts) => {
  const { step, turn } = handOverOf(facts);
  expect(`${step} ${turn}`).toBe(expected);
});

it('keeps Argo CD’s other sync options, and replaces those that contradict', () => {
  const protect = options =>
    protectionFor({ [SYNC]: options }, resource())[SYNC];
  expect(protect('Validate=false, Prune=confirm')).toBe(
    'Validate=false,Prune=false,Delete=false',
  );
  expect(protect('Prune=true,Prune=false,Delete=false')).toBe(
    'Prune=false,Delete=false',
  );
  expect(protect('Delete=false, Prune=false')).toBeUndefined();
});
