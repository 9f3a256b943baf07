import { range } from 'lodash';
import { listFields } from './listFields';
import { summarizeItems } from './summarizeItems';

it('sums up a change to 10,000, with the refused and the destructive in view', () => {
  const items = range(10_000).map(index => ({
    ref: { target: 't', profile: 'p', namespace: 'n', name: `c${index}` },
    outcome: index === 9000 ? 'refused' : 'changed',
    changes: [{ path: 'spec.a', to: 1 }],
    consequences: index === 8000 ? [{ severity: 'destructive' }] : [],
    findings: [],
  }));
  const summary = summarizeItems(items);
  expect(summary).toMatchObject({
    counts: { changed: 9999, refused: 1 },
    omitted: 9980,
  });
  expect(summary.items.slice(0, 3).map(({ resource }) => resource)).toEqual([
    't/p/n/c9000',
    't/p/n/c8000',
    't/p/n/c0',
  ]);
});

describe('listFields', () => {
  const objectOf = (count, child) => ({
    type: 'object',
    properties: Object.fromEntries(range(count).map(at => [`f${at}`, child])),
  });
  const leaf = { type: 'string' };

  it('cuts a large schema short, and reaches every field by the paths that it marks', () => {
    const schema = objectOf(1, objectOf(20, objectOf(20, objectOf(5, leaf))));
    const leaves = new Set();
    const paths = new Set(['f0']);
    for (const path of paths) {
      const fields = listFields({ schema }, path);
      expect(fields.length).toBeLessThanOrEqual(150);
      fields.forEach(field => {
        if (field.hasMore) paths.add(field.path);
        if (field.type === 'string') leaves.add(field.path);
      });
    }
    expect(leaves.size).toBe(2000);
  });

  it('goes into lists, adds what the profile says, and leaves out what it hides', () => {
    const items = { ...objectOf(3, leaf), required: ['f0'] };
    const profile = {
      schema: objectOf(1, { type: 'array', items }),
      fields: {
        'f0[*].f1': { secret: 'Name a Secret.' },
        'f0[*].f2': { hidden: true },
      },
    };
    expect(listFields(profile, 'f0[*]')).toEqual([
      { path: 'f0[*]', type: 'object' },
      { path: 'f0[*].f0', type: 'string', required: true },
      { path: 'f0[*].f1', type: 'string', secret: 'Name a Secret.' },
    ]);
  });
});
