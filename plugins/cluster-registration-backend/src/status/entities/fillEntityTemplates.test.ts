import {
  FieldFormatEntityPolicy,
  SchemaValidEntityPolicy,
} from '@backstage/catalog-model';
import { ConfigReader } from '@backstage/config';
import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { execFileSync } from 'node:child_process';
import { readEntityTemplates } from '../../config/readEntityTemplates';
import { checkEntityProfiles } from '../../registry/checkEntityProfiles';
import { fillEntityTemplates } from './fillEntityTemplates';

const ref = {
  target: 'fleet',
  profile: registrationProfile.id,
  namespace: 'team-payments',
  name: 'edge',
};
const read = entities =>
  readEntityTemplates(new ConfigReader({ entities }), 'fleet');

function fill(
  templates,
  {
    annotations = undefined,
    labels = undefined,
    spec = {},
    status = undefined,
    fields = undefined,
    state = 'current',
    entryOf = manifest => ({
      merged: { manifest },
      live: { ...manifest, status },
    }),
  } = {},
) {
  const manifest = { metadata: { name: 'edge', annotations, labels }, spec };
  return fillEntityTemplates(
    { ref, proposals: [], ...entryOf(manifest) },
    {
      profile: { ...registrationProfile, fields },
      target: {
        config: { entities: read([templates].flat()) },
        cluster: {
          related: () => [],
          hasReadRelated: () => true,
          served: () => ({ state }),
        },
      },
    },
  );
}

const X = '{annotations.x}';
const accessWith = (entry, x) =>
  fill({ access: [{ title: 'T', ...entry }] }, { annotations: { x } });

const HOSTILE = [
  "it's",
  '"a b"',
  '$(echo run)',
  '`echo run`',
  '$HOME; echo run',
  "'; echo run; '",
  '"; echo run; "',
  'a\\',
  '*',
  '../a?b=c&d#e',
  '{name}',
  'Größe',
];

describe('the entity', () => {
  it('gets nothing by default, nor from another profile’s templates', () => {
    const given = { labels: { a: 'b' }, annotations: { c: 'd' } };
    const other = { profiles: ['database'], tags: ['a'], copyLabels: ['*'] };
    for (const templates of [[], {}, other]) {
      expect(fill(templates, given)).toEqual(
        expect.objectContaining({ access: [], leftOut: [] }),
      );
      expect(fill(templates, given).fields).toBeUndefined();
    }
  });

  it('gets what is listed or filled in, and not what is still unknown', () => {
    const { fields, leftOut } = fill(
      {
        copyAnnotations: ['grafana/*', 'backstage.io/kubernetes-namespace'],
        copyLabels: ['env', 'topology.kubernetes.io/*'],
        annotations: {
          'backstage.io/kubernetes-id': '{name}',
          'kubernetes.io/api-server': 'https://{status.ip}:6443',
          'example.org/zone': '{status.zone}',
          'example.org/json': '{"cluster":"{name}"}',
        },
        labels: { team: '{namespace}' },
        tags: ['{labels.env}', 'prod', '{annotations["example.org/tags"]}'],
        links: [
          { title: 'Runbook', url: '{annotations.runbook}', icon: 'docs' },
        ],
        system: '{labels["topology.kubernetes.io/region"]}-fleet',
      },
      {
        labels: { 'topology.kubernetes.io/region': 'eu', other: 'a' },
        annotations: {
          'grafana/tag-selector': 'edge',
          'backstage.io/kubernetes-namespace': 'shop',
          'backstage.io/techdocs-ref': 'dir:.',
          'example.org/tags': 'PCI, c++',
          runbook: 'https://wiki.example.org/a?b=c',
        },
        spec: { labels: { env: 'prod' } },
        status: { ip: '10.0.0.1' },
      },
    );
    expect(leftOut).toEqual([]);
    expect(fields).toEqual({
      annotations: {
        'grafana/tag-selector': 'edge',
        'backstage.io/kubernetes-namespace': 'shop',
        'backstage.io/kubernetes-id': 'edge',
        'kubernetes.io/api-server': 'https://10.0.0.1:6443',
        'example.org/json': '{"cluster":"edge"}',
      },
      labels: {
        env: 'prod',
        'topology.kubernetes.io/region': 'eu',
        team: 'team-payments',
      },
      tags: ['prod', 'pci', 'c++'],
      links: [
        {
          title: 'Runbook',
          url: 'https://wiki.example.org/a?b=c',
          icon: 'docs',
        },
      ],
      system: 'eu-fleet',
    });
  });

  it('lets no team take a template’s key, even one without a value, or repeat a key in another case', () => {
    const { fields, leftOut } = fill(
      [
        { copyAnnotations: ['a/*'], annotations: { 'a/ip': 'earlier' } },
        { annotations: { 'a/ip': '{status.ip}' } },
      ],
      { annotations: { 'a/IP': 'mine', 'a/b': 'lower', 'a/B': 'upper' } },
    );
    expect(fields).toEqual({ annotations: { 'a/B': 'upper' } });
    expect(leftOut).toEqual([
      'The annotation a/IP is set already.',
      'The annotation a/b is set already.',
    ]);
  });

  it.each([
    ...HOSTILE,
    '',
    ' ',
    'a'.repeat(64),
    'a'.repeat(5_000),
    'a\0b',
    '\ud800',
    'component:a',
    'a/b/c',
    // eslint-disable-next-line no-script-url
    'javascript:alert(1)',
    ' Java\tScript:alert(1)',
    'data:text/html,a',
    7,
    null,
    { $text: 'a' },
  ])('stays one that the catalog takes, with the text %#', async x => {
    const { system, ...metadata } = fill(
      {
        copyAnnotations: ['a/*'],
        copyLabels: ['*'],
        annotations: { filled: X },
        labels: { filled: X },
        tags: [X, 'kept'],
        links: [X, `https://${X}/`, `https://example.org/${X}`].map(url => ({
          title: 'T',
          url,
        })),
        system: X,
      },
      {
        annotations: { x, 'a/value': x, [`a/${x}`]: 'a' },
        labels: { value: x, [x]: 'a' },
      },
    ).fields;
    const entity = {
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Resource',
      metadata: { name: 'edge', ...metadata },
    };
    await new SchemaValidEntityPolicy().enforce(entity);
    await new FieldFormatEntityPolicy().enforce(entity);
    expect(metadata.tags).toContain('kept');
    expect(system ?? '7').toBe('7');
    expect(JSON.stringify(entity)).not.toMatch(
      /"\s*(java|data:)|\\u0000|\\ud800|a{4097}/i,
    );
  });

  it('tells what is left out, without repeating it', () => {
    const { fields, leftOut } = fill(
      { links: [{ title: 'Runbook', url: X }], labels: { a: X } },
      { annotations: { x: 'ftp://example.org' } },
    );
    expect(fields).toBeUndefined();
    expect(leftOut).toEqual([
      'The label a is not at most 63 letters and digits, with - _ or . between them.',
      'The link Runbook is not an http or https address.',
    ]);
  });

  it('takes nothing from a pull request, and has no access before it exists', () => {
    const templates = {
      tags: ['{name}'],
      access: [{ title: 'T', address: '{name}' }],
    };
    const entryOf = manifest => ({ proposals: [{ manifest }] });
    expect(fill(templates, { entryOf })).toEqual({ access: [], leftOut: [] });
    expect(
      fill(templates, { entryOf: manifest => ({ merged: { manifest } }) }),
    ).toMatchObject({ fields: { tags: ['edge'] }, access: [] });
  });

  it('is incomplete only while an unread cluster may know more', () => {
    const incomplete = (tag, state) =>
      fill({ tags: [tag] }, { state }).incomplete;
    expect(incomplete('{status.zone}', 'unread')).toBe(true);
    expect(incomplete('{status.zone}', 'current')).toBe(false);
    expect(incomplete('{name}', 'unread')).toBe(false);
  });
});

describe('the Access section', () => {
  it.each([
    `printf %s a=${X}`,
    `printf %s 'a=${X}'`,
    `printf %s "a=${X}"`,
    `v=$(printf %s "a"'='${X}); printf %s "$v"`,
  ])('hands a shell each value as text in %s', command => {
    const script = HOSTILE.map(x => accessWith({ command }, x).access[0].value);
    expect(
      execFileSync('sh', ['-c', script.join('; echo; ')], { encoding: 'utf8' }),
    ).toBe(HOSTILE.map(x => `a=${x}`).join('\n'));
  });

  it.each(HOSTILE)('keeps %s in its part of a link', x => {
    const link = `https://example.org/d/${X}?q=${X}`;
    const url = new URL(accessWith({ link }, x).access[0].value);
    expect(url.pathname.split('/').map(decodeURIComponent)).toEqual([
      '',
      'd',
      x,
    ]);
    expect([...url.searchParams]).toEqual([['q', x]]);
  });

  it.each([
    [{ link: `https://${X}.example.org` }, 'evil.example/'],
    [{ link: `https://example.org/a/${X}/b` }, '..'],
    [{ address: `https://${X}:6443` }, '*.edge.example.org'],
    [{ command: `login ${X}` }, '--exec=a'],
    [{ command: `login ${X}` }, 'a\nb'],
    [{ address: X }, 'a\u202eb'],
  ])('leaves out %j with %j', (entry, x) => {
    expect(accessWith(entry, x)).toMatchObject({
      access: [],
      leftOut: [expect.stringMatching(/^The \w+ T /)],
    });
  });

  it('keeps the order, and leaves out what is not known yet in silence', () => {
    const access = [
      { title: 'API', address: 'https://{status.ip}:{spec.server.port}' },
      { title: 'DNS', address: '{status.fqdn}' },
      { title: 'Sign in', command: 'login {namespace}/{name}\n' },
    ];
    expect(
      fill(
        { access },
        { spec: { server: { port: 443 } }, status: { ip: '10.0.0.1' } },
      ),
    ).toMatchObject({
      access: [
        { title: 'API', type: 'address', value: 'https://10.0.0.1:443' },
        {
          title: 'Sign in',
          type: 'command',
          value: 'login team-payments/edge',
        },
      ],
      leftOut: [],
    });
  });
});

it('lets no secret out', () => {
  const filled = fill(
    {
      copyAnnotations: ['a/*'],
      annotations: { one: '{spec.vars[0]}', all: '{spec.vars}' },
      access: [
        { title: 'Field', link: 'https://example.org/{spec.vars[0]}' },
        { title: 'URL', link: 'https://example.org/?to={status.dsn}' },
      ],
    },
    {
      fields: { 'spec.vars[*]': { secret: 'Use a Secret.' } },
      annotations: { 'a/api-token': 'hunter2', 'a/b': 'eyJa.eyJhunter2.a' },
      spec: { vars: ['hunter2'] },
      status: { dsn: 'postgres://app:hunter2@db' },
    },
  );
  expect(JSON.stringify(filled)).not.toMatch(/hunter2|shown/);
  expect(filled.leftOut).toHaveLength(6);
});

describe('the configuration', () => {
  const command = text => ({ access: [{ title: 'T', command: text }] });
  it.each([
    [{ anotations: {} }, '', 'anotations'],
    [{ tags: 'a' }, '.tags', 'Expected array'],
    [{ tags: ['a b'] }, '.tags[0]', 'is not tags'],
    [{ tags: ['{nmae}'] }, '.tags[0]', '{nmae}, which is none of'],
    [{ labels: { 'a b': 'c' } }, '.labels["a b"]', 'no key'],
    [{ annotations: { a: '{{name}}' } }, '.annotations.a', 'braces'],
    [{ annotations: { a: '{labels.a/b}' } }, '.annotations.a', 'braces'],
    [{ annotations: { a: '{status.token}' } }, '.annotations.a', 'credential'],
    [
      { annotations: { 'backstage.io/Orphan': 'true' } },
      '.annotations["backstage.io/Orphan"]',
      'is managed',
    ],
    ...[
      'cluster-registration/resource',
      'cluster-registration/*',
      'backstage.io/managed-by-location',
      'kubectl.kubernetes.io/last-applied-configuration',
    ].map(key => [
      { copyAnnotations: [key] },
      '.copyAnnotations[0]',
      'managed',
    ]),
    ...['*', '*/a', 'backstage.io/*', 'kubernetes.io/api-*'].map(key => [
      { copyAnnotations: [key] },
      '.copyAnnotations[0]',
      'a * only',
    ]),
    [{ annotations: { a: 'db://a:{spec.b}@c' } }, '.annotations.a', 'secret'],
    [{ system: 'group:a' }, '.system', 'System'],
    [{ links: [{ title: 'T', url: 'a.org' }] }, '.links[0].url', 'http'],
    [{ access: [{ title: 'T' }] }, '.access[0]', 'exactly one'],
    [command('a\nb'), '.access[0].command', 'one line'],
    ...['`a {name}`', 'a "$(b {name})"', 'a ${name}', 'a \\{name}'].map(
      text => [command(text), '.access[0].command', 'cannot be quoted'],
    ),
  ])('refuses %j', (template, key, words) => {
    expect(() => read([template])).toThrow(
      `entities[0]${key} of target 'fleet' `,
    );
    expect(() => read([template])).toThrow(words);
  });

  it('refuses a profile that does not exist', () => {
    const config = { id: 'fleet', entities: read([{ profiles: ['clustr'] }]) };
    expect(() =>
      checkEntityProfiles([{ config }], [{ id: 'cluster' }]),
    ).toThrow(
      /entities\[0]\.profiles of target 'fleet' has 'clustr'.*"cluster"/,
    );
  });
});
