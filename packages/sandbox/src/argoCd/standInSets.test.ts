import {
  DEFAULT_CATALOGUE,
  componentLabels,
  findDrift,
  readApplicationSet,
  registrationComponents,
  selects,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import { set, sortBy, uniqBy } from 'lodash';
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

it('agree with the default catalogue, but for having one set a component', () => {
  const sets = [...standInSets('http://127.0.0.1/stand-ins.git').values()];
  const drift = findDrift(DEFAULT_CATALOGUE, sets.map(readApplicationSet));
  expect(
    drift.filter(
      ({ severity, code }) => severity !== 'info' && code !== 'set-gone',
    ),
  ).toEqual([]);
});

it('select a manifest of 0.1.0 as they did before the catalogue knew their labels', () => {
  const sets = [...standInSets('http://127.0.0.1/stand-ins.git').values()].map(
    readApplicationSet,
  );
  const { groups, components } = DEFAULT_CATALOGUE;
  const earlier = {
    ...DEFAULT_CATALOGUE,
    groups: groups.filter(({ umbrella }) => umbrella.reserved),
    components: components.filter(({ reserved }) => reserved),
  };
  const newer = components.filter(({ reserved }) => !reserved);
  const plain = newer.flatMap(({ label, umbrella, gates }) => [
    label,
    ...gates,
    ...(umbrella.reserved ? [] : [umbrella.label]),
  ]);
  fc.assert(
    fc.property(
      fc.subarray(earlier.components),
      fc.dictionary(
        fc.constantFrom(...plain),
        fc.constantFrom('true', 'false', 'yes'),
        { maxKeys: 20 },
      ),
      (toggled, labels) => {
        const manifest = { spec: { labels } };
        toggled.forEach(({ id }) => set(manifest, `spec.platform.${id}`, true));
        const [before, after] = [earlier, DEFAULT_CATALOGUE].map(catalogue => {
          const profile = { components: registrationComponents(catalogue) };
          const cluster = { labels: componentLabels(profile, manifest) };
          return sets.map(each => selects(each, cluster));
        });
        expect(after).toEqual(before);
      },
    ),
    { seed: 16, numRuns: 300 },
  );
});

withReference('the stand-in sets', () => {
  it('have the real sets’ names and selectors', () => {
    const file = join(REFERENCE_DIR, 'generators-stuttgart-things.json');
    const { sets } = JSON.parse(readFileSync(file, 'utf8'));
    const ours = standInSets('http://127.0.0.1/stand-ins.git');
    // The reference is older than the others.
    const older = DEFAULT_CATALOGUE.components.filter(each => each.reserved);
    for (const { id } of older) {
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
