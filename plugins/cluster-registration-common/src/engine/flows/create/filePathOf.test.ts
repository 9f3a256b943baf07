import { checkFilePath, filePathOf } from './filePathOf';

const ref = { target: 't', profile: 'p', namespace: 'team', name: 'a' };
const schema = {
  type: 'object',
  properties: {
    spec: {
      type: 'object',
      properties: { provider: { type: 'string', default: 'kvm' } },
    },
  },
};
const profile = { builtIn: true, schema };

it('fills a path from labels, fields and their defaults', () => {
  const manifest = {
    metadata: { labels: { 'x.org/tier': 'gold' } },
    spec: { labels: { site: 'DE-fra.1' }, rack: { row: 0 } },
  };
  const template =
    '{site}/{provider}/{labels["x.org/tier"]}/r{spec.rack.row}/{name}/cluster.yaml';
  expect(checkFilePath(template, profile, manifest)).toEqual([]);
  expect(filePathOf(ref, template, profile, manifest)).toBe(
    'DE-fra.1/kvm/gold/r0/a/cluster.yaml',
  );
});

it.each([
  ...[
    '..',
    '.',
    '../x',
    'a/b',
    '/a',
    'a\\b',
    '.git',
    'a.',
    '-a',
    'a b',
    'a\n',
    'é',
    '%2e%2e',
    '{name}',
    '$&',
    'b.yaml',
    'Kustomization',
    'x'.repeat(64),
    ['a'],
    {},
  ].map(site => [site, 'path-value-invalid']),
  ...['', null, undefined].map(site => [site, 'path-value-missing']),
])('keeps %j out of a path', (site, code) => {
  const [template, manifest] = ['c/{site}/{name}.yaml', { spec: { site } }];
  expect(checkFilePath(template, profile, manifest)).toMatchObject([{ code }]);
  expect(filePathOf(ref, template, profile, manifest)).toBe('c/_/a.yaml');
});
