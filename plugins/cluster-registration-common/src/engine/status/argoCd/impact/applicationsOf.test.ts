import { entriesReadBy } from './applicationsOf';

it.each([
  ['{{ index .metadata.labels "env" }}', ['env']],
  ['{{ index (default (dict) .metadata.annotations) `note` }}', ['note']],
  ['{{ toJson .metadata.annotations }}', ['note', 'owner']],
  ['{{ toJson (default dict .metadata.labels) }}', ['env', 'tier']],
  ['{{ toJson .metadata }}', ['env', 'note', 'owner', 'tier']],
])('knows what %s reads', (placeholders, keys) => {
  const secret = {
    labels: { env: 'dev', tier: 'gold' },
    annotations: { note: 'a', owner: 'b' },
  };
  expect(entriesReadBy(placeholders, secret).map(([key]) => key)).toEqual(keys);
});
