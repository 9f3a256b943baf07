import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { CHECKOUT, useFolder } from '../__testUtils__/files';

const { REFERENCE_DIR } = process.env;
const folder = useFolder();

const set = (name, more = '') => `\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: ${name}
spec:
  generators:
    - clusters:
        selector:
          matchLabels: { base: 'true' }
          matchExpressions:
            - { key: base/${name}, operator: NotIn, values: ['false'] }
${more}`;

async function init(path = folder.path) {
  const result = await clusterreg(['components', 'init', path]);
  return {
    ...result,
    file: folder.write('.out/components.yaml', result.stdout),
    draft: parse(result.stdout),
  };
}

it('says that a folder is no catalogue', async () => {
  expect(
    await clusterreg(['components', 'check', folder.path, '-']),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is a folder, where a file is expected.'),
  });
});

it('drafts from a folder as people keep it, and says what it left out', async () => {
  folder.write('a.yaml', `\ufeff${set('dns')}`.replaceAll('\n', '\r\n'));
  folder.write(
    'b.json',
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: [parse(set('logs'))],
    }),
  );
  folder.write('values.yaml', '- not: [a manifest');
  folder.write(
    'chart/set.yaml',
    `{{- range .Values.addons }}\n${set('{{ .name }}')}{{- end }}\n`,
  );
  folder.write(
    'nameless.yaml',
    set('x').replace('  name: x', '  generateName: x'),
  );

  const { code, stdout, stderr, file, draft } = await init();
  expect([code, Object.keys(draft.groups.base.components)]).toEqual([
    0,
    ['dns', 'logs'],
  ]);
  for (const text of [stdout, stderr]) {
    expect(text).toMatch(/chart\/set\.yaml[^]*nameless\.yaml/);
  }
  expect(
    await clusterregJson(['components', 'check', file, folder.path]),
  ).toMatchObject({
    code: 0,
    findings: [],
    skipped: { length: 2 },
  });
});

it('passes over a named file that holds no set, as a shell’s pattern gives', async () => {
  const files = [
    folder.write('dns.yaml', set('dns')),
    folder.write('kustomization.yaml', 'resources: [dns.yaml]'),
  ];
  expect(await clusterreg(['components', 'init', ...files])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('kustomization.yaml: warning: It holds no'),
  });
});

it('prints no catalogue where no set has a switch', async () => {
  folder.write(
    'a.yaml',
    set('a').replace(
      /selector:[^]*/,
      'selector: { matchLabels: { env: prod } }',
    ),
  );
  expect(await init()).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/selects on env[^]*nothing to draft/),
  });
});

const FINALIZER = '  finalizers: [resources-finalizer.argocd.argoproj.io]\n';
const IF_SET = `{{- if .Values.cascade }}\n${FINALIZER}{{- end }}\n`;
it.each([
  ['left-running', '', '{}'],
  ['deleted', FINALIZER, '{}'],
  ['deleted', IF_SET, '{}'],
  ['left-running', IF_SET, '{ valuesObject: { cascade: false } }'],
  ['left-running', IF_SET, '{ values: "cascade: false\\nname: {{name}}" }'],
  ['unknown', IF_SET, '{ valueFiles: [other.yaml] }'],
  ['unknown', IF_SET.replace('if', 'if not'), '{}'],
])(
  'says %s of a parent whose child has %j, with %s',
  async (outcome, finalizers, helm) => {
    folder.write('charts/dns/values.yaml', 'cascade: true\n');
    folder.write(
      'charts/dns/templates/child.yaml',
      `kind: Application\nmetadata:\n${finalizers}`,
    );
    const spec = `{ source: { path: charts/dns, helm: ${helm} }, destination: { name: in-cluster, namespace: argocd } }`;
    const file = folder.write(
      'sets/dns.yaml',
      set('dns', `  template: { spec: ${spec} }`),
    );
    const { draft } = await init(file);
    expect(draft.groups.base.components.dns.whenSwitchedOff).toBe(outcome);
  },
);

it('exits with 1 on drift, worst first, and names the line of each', async () => {
  folder.write('dns.yaml', set('dns'));
  const { file } = await init();
  const added = folder.write('dns.yaml', set('mesh'));
  const { code, stdout } = await clusterreg([
    'components',
    'check',
    file,
    folder.path,
  ]);
  expect([code, ...stdout.trimEnd().split('\n')]).toEqual([
    1,
    expect.stringContaining(`${added}:6: error: The set mesh is opt-out`),
    expect.stringContaining(`${file}:9: warning: No set selects on base/dns`),
    'Checked 1 component against 1 set: 2 disagreements.',
  ]);
});

(REFERENCE_DIR ? describe : describe.skip)(
  'two real platforms (needs REFERENCE_DIR)',
  () => {
    function writeSets(platform) {
      const { sets } = JSON.parse(
        readFileSync(
          join(REFERENCE_DIR, `generators-${platform}.json`),
          'utf8',
        ),
      );
      for (const {
        name,
        path,
        generators,
        destination,
        preserveResourcesOnDeletion,
      } of sets) {
        const spec = {
          generators,
          syncPolicy: { preserveResourcesOnDeletion },
          template: { spec: { destination } },
        };
        const document = {
          apiVersion: 'argoproj.io/v1alpha1',
          kind: 'ApplicationSet',
          metadata: { name },
          spec,
        };
        folder.write(
          path.replace(/[^/]*$/, `${name}.json`),
          JSON.stringify(document),
        );
      }
    }
    const switchesOf = ({ groups }): object[] =>
      Object.values<any>(groups).flatMap(group =>
        Object.values<any>(group.components).map(each => ({
          label: each.label,
          umbrella: each.umbrella === false ? undefined : group.label,
          mode: each.mode ?? 'opt-in',
          gates: each.gates,
        })),
      );

    it('finds the 48 labels of gitops-bridge', async () => {
      writeSets('gitops-bridge');
      const { draft, file } = await init();
      expect(switchesOf(draft)).toEqual(
        Array(48).fill({
          label: expect.stringMatching(/^enable_/),
          mode: 'opt-in',
        }),
      );
      expect(
        (await clusterreg(['components', 'check', file, folder.path])).code,
      ).toBe(0);
    });

    it('finds the switches that the default catalogue has for stuttgart-things', async () => {
      writeSets('stuttgart-things');
      const { draft, file } = await init();
      const ours = switchesOf(
        parse(
          readFileSync(
            join(CHECKOUT, 'packages/crossplane/components.yaml'),
            'utf8',
          ),
        ),
      );
      const drafted = switchesOf(draft).filter(
        ({ label }: any) => !label.endsWith('pr-preview'),
      );
      expect(drafted).toHaveLength(31);
      expect(ours).toEqual(expect.arrayContaining(drafted));
      expect(
        (await clusterreg(['components', 'check', file, folder.path])).code,
      ).toBe(0);
    });
  },
);
