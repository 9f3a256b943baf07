import {
  draft,
  errorsOf,
  profile,
  related,
} from '../../__testUtils__/requests';
import { withObjectFields } from '../schema/definition/servedSchema';
import { validateManifest } from './validateManifest';

describe('any kind', () => {
  function check(specSchema, spec, old?, code = {}) {
    const widget = {
      ...code,
      type: {
        group: 'example.org',
        version: 'v1',
        kind: 'Widget',
        plural: 'widgets',
        namespaced: false,
      },
      schema: withObjectFields({
        type: 'object',
        properties: { spec: { type: 'object', ...specSchema } },
      }),
    };
    const of = value => ({
      apiVersion: 'example.org/v1',
      kind: 'Widget',
      metadata: { name: 'w' },
      spec: value,
    });
    return {
      findings: validateManifest(of(spec), widget, {
        previous: old ? of(old) : 'none',
      }),
    };
  }
  const rules = (...list) => ({ 'x-kubernetes-validations': list });

  it.each(['check', 'admit'])(
    'refuses what a module’s %s throws on, and lets a change mend it',
    hook => {
      const schema = { properties: { size: { type: 'integer' } } };
      const code = {
        code: 'acme/widget',
        [hook]: ({ spec }) => {
          if (spec.size > 1) {
            throw new TypeError('broken');
          }
          return [];
        },
      };
      const refused = [
        expect.objectContaining({
          severity: 'error',
          code: 'check-failed',
          message:
            'A check in the code "acme/widget" failed: "TypeError: broken".',
        }),
      ];
      const findings = (size, old?) =>
        check(schema, { size }, old, code).findings;
      expect(findings(2)).toEqual(refused);
      expect(findings(3, { size: 2 })).toEqual(refused);
      expect(findings(1, { size: 2 })).toEqual([]);
    },
  );

  it('applies defaults before it asks for required fields, and makes up no parent', () => {
    const inner = {
      type: 'object',
      required: ['b'],
      properties: {
        a: { type: 'string', default: 'x' },
        b: { type: 'string' },
      },
    };
    const schema = {
      required: ['size'],
      properties: { size: { type: 'integer', default: 1 }, inner },
    };
    expect(errorsOf(check(schema, { size: null }))).toEqual([]);
    expect(errorsOf(check(schema, { inner: {} }))).toEqual([
      'missing-field at spec.inner.b',
    ]);
  });

  it('gives rules integers, doubles and escaped names', () => {
    const schema = {
      properties: {
        'max-size': { type: 'integer' },
        ratio: { type: 'number' },
        namespace: { type: 'string' },
      },
      ...rules({
        rule: "self.max__dash__size + 1 == 3 && self.ratio * 1.5 == 3.0 && self.__namespace__ == 'a'",
        messageExpression: "'Not ' + self.__namespace__",
      }),
    };
    expect(
      check(schema, { 'max-size': 2, ratio: 2, namespace: 'a' }).findings,
    ).toEqual([]);
    expect(
      check(schema, { 'max-size': 2, ratio: 2, namespace: 'b' }).findings,
    ).toMatchObject([{ path: 'spec', message: 'Not b.' }]);
  });

  it('runs rules on change only on change, matching list items by key', () => {
    const item = {
      type: 'object',
      properties: {
        name: { type: 'string' },
        size: { type: 'integer', ...rules({ rule: 'self >= oldSelf' }) },
      },
    };
    const schema = {
      properties: {
        disks: {
          type: 'array',
          'x-kubernetes-list-map-keys': ['name'],
          items: item,
        },
      },
    };
    const spec = {
      disks: [
        { name: 'new', size: 1 },
        { name: 'a', size: 1 },
      ],
    };
    expect(errorsOf(check(schema, spec))).toEqual([]);
    expect(
      errorsOf(check(schema, spec, { disks: [{ name: 'a', size: 2 }] })),
    ).toEqual(['rule at spec.disks[1].size']);
  });

  it.each([
    'isMoon(self.a)',
    'true || self.a.size(1) == 1',
    'self.a ==',
    'other.a',
    'lists.range(1000).all(i, lists.range(1000).all(j, true)) || true',
  ])('reports %s as not checked', rule => {
    const { findings } = check(
      { properties: { a: { type: 'string' } }, ...rules({ rule }) },
      { a: 'x' },
    );
    expect(findings).toMatchObject([
      { severity: 'warning', code: 'not-checked', path: 'spec' },
    ]);
  });

  it('fails a rule that fails on the API server too', () => {
    expect(
      errorsOf(
        check(
          {
            properties: { a: { type: 'string' } },
            ...rules({ rule: "self.a == 'x'" }),
          },
          {},
        ),
      ),
    ).toEqual(['rule at spec']);
  });
});

describe('a registration with a past', () => {
  const of = spec => draft({ spec }).manifest;
  const check = (spec, previous) => ({
    findings: validateManifest(of(spec), profile, { related, previous }),
  });
  const clash = {
    platform: { cicd: { openebs: true }, storage: { openebs: true } },
  };

  it('cannot change its pool, and is taken to be registered', () => {
    const previous = profile.assumeLive(of({ network: { key: '10.31.103' } }));
    expect(
      errorsOf(check({ network: { key: '10.31.104' } }, previous)),
    ).toEqual(['rule at spec.network.key']);
    expect(
      errorsOf(
        check({ network: { key: '10.31.103' }, labels: { a: 'b' } }, previous),
      ),
    ).toEqual([]);
  });

  it.each([
    ['new', 'none', 'error'],
    ['introduced by the change', profile.assumeLive(of({})), 'error'],
    ['already there', profile.assumeLive(of(clash)), 'warning'],
    ['of unknown age', 'unknown', 'warning'],
  ])('grades a clash of components that is %s', (_, previous, severity) => {
    expect(check(clash, previous).findings).toMatchObject([
      { code: 'component-excludes', severity },
    ]);
  });
});
