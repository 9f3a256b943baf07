import { ruleScopeOf } from './RuleScope';

it.each([
  [{ env: 'dev' }, { env: 'prod' }, 'spec.env (Git: dev, cluster: prod)'],
  [{ 'a/b': false }, {}, 'spec["a/b"] (Git: false, cluster: not set)'],
  [{}, { token: 'hunter2' }, 'spec.token (Git: not set, cluster: set)'],
  [
    { users: [] },
    { users: [{ token: 'hunter2' }] },
    'spec.users (Git: a list of 0, cluster: a list of 1)',
  ],
  [
    { auth: '' },
    { auth: { token: 'hunter2' } },
    'spec.auth (Git: empty, cluster: a map)',
  ],
  [{ secret: 'a' }, { secret: 'hunter2' }, undefined],
])('words %j in Git against %j', (spec, live, expected) => {
  const input = {
    desired: { spec, ignored: ['spec.secret'] },
    live: { metadata: {}, spec: live },
  };
  const rules = { healthy: [], exactSpec: true };
  expect(ruleScopeOf(input, rules, 0).differingValues).toBe(expected);
});
