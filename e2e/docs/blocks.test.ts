import { expect, test } from '@playwright/test';
import { problemsOf } from './checkBlock';
import { PAGES, parsePage } from './pages';

// Its blocks edit another app, so `npm run test:install` makes one and runs them there.
const RUN_ELSEWHERE = 'docs/install.md';

for (const page of PAGES) {
  if (page.blocks.length > 0 && page.path !== RUN_ELSEWHERE) {
    test(`the examples of ${page.path}`, async () => {
      expect(await problemsOf(page)).toEqual([]);
    });
  }
}

test('each check refuses a wrong block', async () => {
  const registration =
    '{ apiVersion: cluster.stuttgart-things.com/v1alpha1, kind: ClusterRegistration, metadata: { name: a, namespace: b }, spec: { SPEC } }';
  const step = 'steps: [{ action: "clusterRegistration:create", input: {} }]';
  const cases = [
    ['yaml', 'a: b', 'No test covers'],
    ['yaml manifset', 'a: b', "no mark 'manifset'"],
    ['yaml manifest', registration.replace('SPEC', 'a: b'), 'no such field'],
    [
      'yaml manifest error="no such"',
      registration.replace('SPEC', ''),
      'nothing',
    ],
    ['yaml app-config', 'clusterRegistration: { target: [] }', 'additional'],
    [
      'yaml app-config',
      'clusterRegistration: { targets: [{ path: a }] }',
      'relative path',
    ],
    ['yaml profile', 'lead: [spec.regoin]', 'regoin'],
    ['yaml steps', step, "required property 'name'"],
    ['json values=change-cluster', '{ "resource": "a" }', 'property name'],
    [
      'ts from=packages/backend/src/index.ts',
      'backend.stop();',
      'does not have',
    ],
    ['ts from=playwright.config.ts', 'workers', 'does not include'],
    ['text tested-in=package.json', 'a', 'does not read'],
    ['sh', 'false\ntrue', 'exits with 1'],
    ['sh', 'kubectl get pods', 'only the sandbox'],
    ['console', '$ echo a b\na … c', 'something else'],
    ['sh not-run', 'npm test', 'Say why'],
    ['sh not-run="a"', 'npm run -s bnech', "no script 'bnech'"],
    ['sh not-run="a"', 'kubectl apply -f examples/none', 'no examples/none'],
    ['sh portal', 'clusterreg list --phaze Ready', '--phaze'],
  ];
  const text = cases
    .map(([info, body]) => `~~~${info}\n${body}\n~~~`)
    .join('\n');
  expect(await problemsOf(parsePage('wrong.md', text))).toEqual(
    cases.map(([, , problem]) => expect.stringContaining(problem)),
  );
});
