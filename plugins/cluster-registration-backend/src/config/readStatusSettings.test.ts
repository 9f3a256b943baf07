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

it('refuses to ignore what is never compared', () => {
  expect(() => read({ ignoreDifferences: ['/spec/a'] })).toThrow(
    /spec\.network\.key/,
  );
});
