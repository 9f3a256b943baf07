import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_CATALOGUE } from '../../../../kinds/registration/catalogue/defaultCatalogue';
import { registrationProfile } from '../../../../kinds/registration/registrationProfile';
import { clusterFinderOf } from './clusterFinderOf';
import { readApplicationSet } from './readApplicationSet';
import { rendererFor } from './rendererFor';
import { UNKNOWN } from './renderTemplate';
import { componentsOf, selects } from './selects';

const setOf = (generators, name, spec = {}, goTemplate = true) =>
  readApplicationSet({
    metadata: { name: 'set' },
    spec: { goTemplate, generators, template: { metadata: { name }, spec } },
  });
const clusters = (matchLabels, values?) => ({
  clusters: { selector: { matchLabels }, values },
});
const ALL = [{ clusters: {} }];
const render = (set, template, labels) =>
  rendererFor(set, set.generators[0], 'edge', {
    labels,
    annotations: { 'a.b/c': 'x' },
  })(template);

it.each([
  ['{{ .name }}-{{.nameNormalized}}', 'edge-edge'],
  ['{{ index .metadata.labels "env" | lower | quote }}', '"lab"'],
  ['{{ default .name (index .metadata.annotations "a.b/c") }}', 'x'],
  ['{{ index (default (dict) .metadata.annotations) `a.b/c` }}', 'x'],
  ['a {{- if eq .metadata.labels.env "Lab" -}} b {{- else }}c{{ end }}', 'ab'],
  [
    '{{ if not (hasPrefix "L" .metadata.labels.env) }}a{{ else }}b{{ end }}',
    'b',
  ],
  ['a{{ default "b" .metadata.labels.absent }}', `a${UNKNOWN}`],
  ['a{{ .name | trunc 3 }}{{ .server }}', `a${UNKNOWN}${UNKNOWN}`],
  ['a{{ range .metadata.labels }}b{{ end }}', UNKNOWN],
])('renders %s', (template, expected) => {
  expect(render(setOf(ALL, ''), template, { env: 'Lab' })).toBe(expected);
});

it('lets a merge replace values by label, in the older syntax', () => {
  const template = '{{values.version}} {{ metadata.annotations.a.b/c }}';
  const generators = [
    clusters({ on: 'true' }, { version: '1' }),
    clusters({ env: 'prod' }, { version: '2' }),
  ];
  const set = setOf(
    [{ merge: { generators } }],
    '',
    { source: { targetRevision: template } },
    false,
  );
  expect(
    [{ env: 'prod' }, { env: 'dev' }, {}].map(labels =>
      render(set, template, labels),
    ),
  ).toEqual(['2 x', '1 x', `${UNKNOWN} x`]);
  expect(selects(set, { labels: { env: 'prod' } })).toBe('no');
});

it('keeps no Helm value, and survives generators of any shape', () => {
  const helm = {
    values: 'password: hunter2\nenv: {{ .metadata.labels.env }}',
    parameters: [{ value: 'hunter2' }],
  };
  const odd = [
    null,
    { merge: 3 },
    { matrix: { generators: [7] } },
    { clusters: { selector: [] } },
  ];
  const set = setOf(odd, 'a', { source: { helm } });
  expect(JSON.stringify(set)).not.toContain('hunter2');
  expect(set.fields).toHaveLength(1);
});

it.each([
  ['a-{{ .name }}', { name: 'a-a-edge' }, 'a-edge'],
  ['{{ .name }}-b', { name: 'edge-b-b' }, 'edge-b'],
  ['a-{{ .name }}', { name: 'b-edge' }, undefined],
  ['a-{{ .name }}-{{ .path }}', { name: 'a-edge-x' }, 'edge'],
  ['a-{{ .name }}-{{ .path }}', { name: 'a-edge-2-x' }, undefined],
  [
    'a-{{ .name }}-{{ .path }}',
    { name: 'a-edge-2-x', project: 'p-edge-2' },
    'edge-2',
  ],
])('finds the cluster in %s of %j', (name, application, expected) => {
  const set = setOf(ALL, name, { project: 'p-{{ .name }}' });
  expect(clusterFinderOf(set)(application)).toBe(expected);
});

const { REFERENCE_DIR } = process.env;

(REFERENCE_DIR ? describe : describe.skip)('the sets of real platforms', () => {
  const setsOf = platform =>
    JSON.parse(
      readFileSync(join(REFERENCE_DIR, `generators-${platform}.json`), 'utf8'),
    ).sets.map(({ generators, applicationName, destination, goTemplate }) =>
      setOf(generators, applicationName, { destination }, goTemplate),
    );
  const clusterWith = (components, clusterType?) => {
    const platform = {};
    components.forEach(
      each => ((platform[each.group] ??= {})[each.key] = true),
    );
    return registrationProfile.argoCd.cluster(
      {
        metadata: { name: 'edge' },
        spec: { platform, clusterType },
        status: { ip: '10.0.0.1' },
      },
      { related: [] },
    );
  };

  // The reference is older than the others.
  const older = DEFAULT_CATALOGUE.components.filter(each => each.reserved);
  it.each(older.map(each => [each.id, each]))(
    '%s alone is selected for certain, and nothing else is',
    (_, component) => {
      const cluster = clusterWith([component], 'kind');
      const sets = setsOf('stuttgart-things').filter(
        set => selects(set, cluster) !== 'no',
      );
      expect(
        sets.map(set => componentsOf(set, DEFAULT_CATALOGUE.components)),
      ).toEqual(sets.map(() => [component]));
      expect(sets.map(set => selects(set, cluster))).toContain('yes');
    },
  );

  it('gives each of gitops-bridge’s add-ons one switch', () => {
    const addOns = setsOf('gitops-bridge').filter(({ template }) =>
      template.name.startsWith('addon-'),
    );
    expect(addOns.length).toBeGreaterThan(45);
    for (const set of addOns) {
      const labels = set.generators[0].selector.map(({ key }) => ({
        label: key,
      }));
      const [{ label }, ...others] = componentsOf(set, labels);
      expect([label, ...others]).toEqual([expect.stringMatching(/^enable_/)]);
      const on = [{}, { aws_cluster_name: 'a' }].map(more =>
        selects(set, { labels: { [label]: 'true', ...more } }),
      );
      expect(on).toContain('yes');
      expect(selects(set, { labels: { environment: 'prod' } })).toBe('no');
    }
  });

  it.each(['stuttgart-things', 'gitops-bridge'])(
    'never takes another cluster for one of %s',
    platform => {
      const found = setsOf(platform).map(set => {
        const fill = template =>
          template
            .replace(/{{\s*\.?name\s*}}/, 'edge-2')
            .replace(/{{.*?}}/g, 'x');
        const { name, cluster } = set.template;
        return (
          clusterFinderOf(set)({ name: fill(name), cluster: fill(cluster) }) ??
          name
        );
      });
      // Pull requests' previews do not name their cluster, and the baseline's name is in doubt.
      expect(
        found.filter(
          each => !/^edge-2$|-pr-{{ .number|^cxp-baseline/.test(each),
        ),
      ).toEqual([]);
    },
  );
});
