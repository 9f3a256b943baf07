import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { TOKEN, failure, useFakePortal } from '../__testUtils__/fakePortal';

const DOCTOR = '/cluster-registration/doctor';

const portal = useFakePortal();
const report = (...outcomes) => ({
  checks: outcomes.map(outcome => ({ id: 'audit', outcome, message: 'So.' })),
  targets: [],
});

it.each([
  [['passed', 'warning'], [], 0],
  [['passed', 'warning'], ['--strict'], 1],
  [['not-run', 'failed'], [], 1],
  [['passed', 'not-run'], [], 3],
])('exits for %j %j with %i', async (outcomes, flags, code) => {
  portal.route(DOCTOR, report(...outcomes));
  expect(await clusterregJson(['doctor', ...flags], portal)).toEqual({
    code,
    ...report(...outcomes),
  });
});

it('prints each fix, and no token that the proxy repeats', async () => {
  const kinds = [
    { group: 'example.org', version: 'v1', plural: 'things', namespaced: true },
  ];
  const ref = { target: 'fleet', profile: 'thing', namespace: 'a', name: 'b' };
  const proxy = {
    cluster: 'management',
    kinds,
    otherKinds: [],
    namespaces: ['a'],
    teams: ['a'],
    watch: { ref, type: kinds[0] },
  };
  portal.route('/cluster-registration/resources/fleet/thing/a/b/token', {
    token: 'viewer',
  });
  portal.route(DOCTOR, {
    checks: [],
    targets: [{ id: 'fleet', checks: [], proxy }],
  });
  portal.route(
    '/kubernetes/proxy/apis/example.org/v1/namespaces/a/things',
    failure(403, `Not ${TOKEN}.`),
  );
  const { code, stdout } = await clusterreg(
    ['doctor', '--target', 'fleet'],
    portal,
  );
  expect(portal.calls[0].url).toMatch(/doctor\?target=fleet$/);
  expect(code).toBe(3);
  expect(stdout).toMatch(
    /NOT RUN {2}Proxy can read: .*Not \*\*\*\.\n +Fix: A user/,
  );
});
