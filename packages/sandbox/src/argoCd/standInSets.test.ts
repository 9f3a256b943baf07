import { COMPONENTS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy, uniqBy } from 'lodash';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { standInSets } from './standInSets';

const { REFERENCE_DIR } = process.env;
const withReference = REFERENCE_DIR ? describe : describe.skip;

// One real set also tests a label that it requires against the empty text.
const normalized = ({ matchLabels, matchExpressions = [] }) => ({
  matchLabels,
  matchExpressions: sortBy(uniqBy(matchExpressions, 'key'), 'key'),
});

withReference('the stand-in sets', () => {
  it('have the real sets’ names and selectors', () => {
    const file = join(REFERENCE_DIR, 'generators-stuttgart-things.json');
    const { sets } = JSON.parse(readFileSync(file, 'utf8'));
    const ours = standInSets('http://127.0.0.1/stand-ins.git');
    for (const { id } of COMPONENTS) {
      const { metadata, spec } = ours.get(id);
      const real = sets.find(({ name }) => name === metadata.name);
      expect([id, normalized(spec.generators[0].clusters.selector)]).toEqual([
        id,
        normalized(real.generators[0].clusters.selector),
      ]);
      expect(real.applicationName).toContain(spec.template.metadata.name);
    }
  });
});
