import { changeText } from './changeText';

it('stays within GitHub’s limit, and says what it leaves out', () => {
  const long = 'x'.repeat(5000);
  const items = Array.from({ length: 2000 }, (_, index) => ({
    ref: { name: `cluster-${index}` },
    outcome: index % 2 ? 'changed' : 'refused',
    changes: [{ path: 'spec.a', from: `${index}${long}`, to: long }],
    consequences: [
      { severity: 'info', message: `${index}${long}`, command: long },
      { severity: 'destructive', message: 'Gone for good.' },
    ],
    findings: [{ severity: 'error', path: '', message: `${index}${long}` }],
  }));
  const { title, body } = changeText({
    items,
    noun: 'cluster',
    requester: 'service:ci',
    passed: [],
  });
  expect(title).toBe('Change 1000 clusters');
  expect(body.length).toBeLessThan(65_536);
  expect(body).toContain('Gone for good. (all)');
  expect(body.match(/^- and \d+ more$/gm)).toHaveLength(5);
});
