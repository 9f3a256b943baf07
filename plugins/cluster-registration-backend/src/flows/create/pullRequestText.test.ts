import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pullRequestText } from './pullRequestText';

function bodyWith(findings) {
  const manifest = {
    metadata: { annotations: { 'backstage.io/owner': 'group:default/a' } },
  };
  return pullRequestText(
    { ref: { name: 'a' }, manifest, findings, passed: [] },
    registrationProfile,
    'service:ci',
  ).body;
}

it.each([
  ['spec.network', '✅ It fits the schema'],
  ['metadata.name', '✅ No file or open pull request has the name'],
])('does not call a check passed that was not finished at %s', (path, line) => {
  const body = bodyWith([
    { severity: 'warning', code: 'not-checked', path, message: 'Not checked.' },
  ]);
  expect(bodyWith([])).toContain(line);
  expect(body).not.toContain(line);
  expect(body).toContain(`⚠️ \`${path}\`: Not checked.`);
});

it('shows labels and annotations, as text', () => {
  const metadata = {
    labels: { 'cost-centre': '4711' },
    annotations: {
      'backstage.io/owner': 'group:default/a',
      'example.org/note': 'Ask @ops\n/merge',
    },
  };
  const { body } = pullRequestText(
    { ref: { name: 'a' }, manifest: { metadata }, findings: [], passed: [] },
    registrationProfile,
    'service:ci',
  );
  expect(body).toContain(
    '### Labels\n\n- `cost-centre`: `4711`\n\n### Annotations\n\n- `example.org/note`: `Ask @ops /merge`\n\n',
  );
});
