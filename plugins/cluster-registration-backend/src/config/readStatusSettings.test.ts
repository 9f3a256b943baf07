import { ConfigReader } from '@backstage/config';
import { readStatusSettings } from './readStatusSettings';

const read = data => readStatusSettings(new ConfigReader(data), 'fleet');

it('reads patience as durations, over the defaults', () => {
  expect(
    read({ patience: { sync: { minutes: 2 }, retry: '5s' } }).patience,
  ).toEqual({
    retry: 5,
    sync: 120,
    silence: 300,
    deletion: 1800,
  });
});

it.each([
  'https://*.example.org/{name}',
  'https://example.org/{nmae}',
  'data:text/html,{name}',
  'argocd.example.org',
])('S5: refuses the link %s', argoCdUrl => {
  expect(() => read({ argoCdUrl })).toThrow(/argoCdUrl of target 'fleet'/);
});

it.each([
  [
    { argoCdUrl: 'https://a.example/cd/applications?search={name}' },
    'https://a.example/cd',
  ],
  [{ argoCdUrl: 'https://{namespace}.example/applications/a' }, undefined],
  [
    {
      argoCdUrl: 'https://a.example/applications',
      argoCd: { url: 'https://b.example/' },
    },
    'https://b.example',
  ],
])('finds Argo CD’s address in %j', (data, url) => {
  expect(read(data).argoCd).toEqual({ namespaces: ['argocd'], url });
});

it.each([{ url: 'data:text/html,a' }, { namespaces: ['a/b'] }])(
  'refuses argoCd: %j',
  argoCd => {
    expect(() => read({ argoCd })).toThrow(/argoCd\.\w+ of target 'fleet'/);
  },
);

it('refuses to ignore what is never compared', () => {
  expect(() => read({ ignoreDifferences: ['/spec/a'] })).toThrow(
    /spec\.network\.key/,
  );
});
