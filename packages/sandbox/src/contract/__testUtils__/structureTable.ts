const text = { type: 'string' };
const integer = { type: 'integer' };
const open = { 'x-kubernetes-preserve-unknown-fields': true };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const list = (items, more = {}) => ({ type: 'array', items, ...more });
const keyedBy = key => ({
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': [key],
});
const rules = (...all) => ({ 'x-kubernetes-validations': all });
const format = (name, ...values) => [{ ...text, format: name }, '', ...values];
const pod = { apiVersion: 'v1', kind: 'Pod' };
const unions = [
  {},
  { a: 'x' },
  { b: 'x' },
  { a: 'x', b: 'x' },
  { a: null, b: 'x' },
];
const arms = [{ required: ['a'] }, { required: ['b'] }];

/** A schema, then values to create. */
export const ON_CREATION = [
  [
    object({ a: { ...text, default: 'x' } }, { required: ['a'] }),
    {},
    { a: null },
    { a: 1 },
  ],
  [
    object({
      o: object({ a: { ...text, default: 'x' }, b: text }, { required: ['b'] }),
    }),
    {},
    { o: {} },
  ],
  [
    object({ a: text }, { required: ['a'] }),
    { a: '' },
    { a: null },
    { a: 'x', b: null },
  ],
  [
    object({ a: { ...text, nullable: true } }, { required: ['a'] }),
    { a: null },
    {},
  ],
  [{ ...text, nullable: true, enum: ['a'] }, null, 'a', 'b'],
  [object({ a: text }, { minProperties: 1 }), {}, { a: null }, { a: '' }],
  [
    object({ a: text, b: { ...text, default: 'x' } }, { maxProperties: 1 }),
    {},
    { a: 'x' },
  ],
  [
    list(text, { minItems: 1, maxItems: 2 }),
    [],
    [null],
    ['a'],
    ['a', 'b', 'c'],
    'a',
  ],
  [list({ ...text, default: 'x' }), [null]],
  [list({ ...text, nullable: true }), [null]],
  [
    { type: 'object', additionalProperties: integer },
    { 'a.b/c': 0 },
    { a: null },
    { a: '1' },
    [],
  ],
  [
    { type: 'object', additionalProperties: true },
    { a: 1 },
    { a: { b: 1 } },
    { a: [{ b: 1 }] },
  ],
  [{ type: 'object' }, {}, { a: 1 }],
  [open, 1, 'a', [{ a: null }], { a: { b: 1 } }, null],
  [
    object({ o: object({ a: text }) }, open),
    { z: { y: 1 } },
    { o: { z: 1 } },
    'a',
  ],
  [list(object({ a: text }), open), [{ z: 1 }], [{ a: 1 }]],
  [
    {
      'x-kubernetes-int-or-string': true,
      anyOf: [integer, text],
      pattern: '^\\d+%$',
    },
    1,
    '1',
    '1%',
    1.5,
    true,
    {},
  ],
  [{ ...integer, format: 'int32' }, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 1.5, '1'],
  [integer, 2 ** 53, 1e19],
  [
    { type: 'number', minimum: 0, maximum: 1, exclusiveMinimum: true },
    0,
    1,
    0.5,
    1.1,
  ],
  [{ type: 'number', multipleOf: 0.1 }, 0.3, 0.35],
  [
    { ...integer, multipleOf: 5, maximum: 10, exclusiveMaximum: true },
    5,
    6,
    10,
  ],
  [{ ...text, minLength: 2, maxLength: 2 }, '😀😀', '😀', 'abc'],
  [{ ...text, pattern: '^(?i)[[:alpha:]]\\pL$' }, 'Aé', 'a1', 'ab\n'],
  [list(text, { 'x-kubernetes-list-type': 'set' }), ['a', 'b'], ['a', 'a']],
  [
    list(object({ k: { ...text, default: 'x' }, v: text }), keyedBy('k')),
    [{}, { k: 'y' }],
    [{}, { k: 'x', v: '' }],
    [null],
  ],
  [object({ a: text, b: text }, { oneOf: arms }), ...unions],
  [object({ a: text, b: text }, { anyOf: arms }), ...unions],
  [object({ a: text, b: text }, { allOf: arms }), ...unions],
  [object({ a: text, b: text }, { not: { required: ['a', 'b'] } }), ...unions],
  [
    object(
      { a: text, b: text },
      {
        oneOf: [
          { properties: { a: { enum: ['x'] } }, required: ['a'] },
          { not: arms[0] },
        ],
      },
    ),
    ...unions,
    { a: 'y' },
  ],
  [
    { type: 'object', 'x-kubernetes-embedded-resource': true, ...open },
    { ...pod, spec: { a: 1 } },
    { kind: 'Pod' },
    { ...pod, kind: 'a b' },
    { ...pod, apiVersion: 'a/b/c' },
    ...[
      { name: 'A:b' },
      { name: 'a/b' },
      { namespace: 'A' },
      { nam: 'a' },
      { labels: { 'a b': '' } },
      'a',
    ].map(metadata => ({ ...pod, metadata })),
  ],
  [
    object({ spec: text }, { 'x-kubernetes-embedded-resource': true }),
    { ...pod, metadata: { name: 'a' } },
    { ...pod, data: 1 },
  ],
  [
    {
      ...integer,
      ...rules({
        rule: 'oldSelf.hasValue() || self > 1',
        optionalOldSelf: true,
      }),
    },
    1,
    2,
  ],
  [{ ...text, ...rules({ rule: "self != 'oldSelf'" }) }, 'oldSelf', 'a'],
  format('uri', 'https://a/b', '/a', 'a', 'a b:c'),
  format('email', 'a@b', 'A B <a@b.c>', 'a', 'a@b@c', 'a..b@c'),
  format(
    'hostname',
    'a',
    'a-b',
    'ab-c',
    'a.example.org',
    'a.1',
    '-a.org',
    'a_b.org',
  ),
  format('ipv4', '1.2.3.4', '01.2.3.4', '::1', '1.2.3', '::ffff:1.2.3.4'),
  format('ipv6', '::1', '1.2.3.4', '::ffff:1.2.3.4', 'g::'),
  format('cidr', '10.0.0.1/8', '010.0.0.0/08', '10.0.0.0', '::/129'),
  format('mac', '00:11:22:aa:BB:cc', '0011.2233.4455', '00:11-22:33:44:55'),
  format(
    'uuid',
    '123e4567-e89b-12d3-a456-426614174000',
    '123E4567E89B12D3A456426614174000',
    '123',
  ),
  format(
    'uuid4',
    '123e4567-e89b-42d3-a456-426614174000',
    '123e4567-e89b-12d3-a456-426614174000',
  ),
  format('byte', 'aGk=', 'aGk', 'a===', '-_-_'),
  format('date', '2028-02-29', '2030-02-29', '2030-1-1'),
  format(
    'date-time',
    '2030-01-31T12:00:00Z',
    '2030-01-31t12:00:00.5+01:00',
    '2030-01-31T12:00:00',
    '2030-01-31T24:00:00Z',
  ),
  format('duration', '1h30m', '1.5s', '0', '3 days', '1', 'P1D', '1y'),
  format('isbn', '0321751043', '978-0321751041', '0321751044'),
  format('hexcolor', '#abc', 'abcd'),
  format('rgbcolor', 'rgb(0, 1,255)', 'rgb(0,1,256)'),
  format('ssn', '123-45-6789', '123456789'),
  format('bsonobjectid', 'a'.repeat(24), 'a'),
  format('k8s-short-name', 'a-1', 'a.b'),
  format('k8s-long-name', 'a.b', 'A'),
  format('url', 'not one'),
];

const grows = { ...integer, ...rules({ rule: 'self >= oldSelf' }) };
const short = { ...text, maxLength: 1 };
const notX = { ...text, maxLength: 9, ...rules({ rule: "self != 'x'" }) };
const entry = v => object({ k: text, v }, { required: ['k'] });

/** A schema, a value that was stored before the schema came, then values to replace it. */
export const ON_UPDATE = [
  [object({ a: grows }), { a: 2 }, { a: 1 }, { a: 3 }, {}],
  [object({ a: grows }), {}, { a: 1 }],
  [object({ a: { ...grows, default: 2 } }), {}, { a: 1 }, { a: 3 }],
  [object({ a: { ...grows, nullable: true } }), { a: null }, { a: 1 }],
  [
    { type: 'object', maxProperties: 9, additionalProperties: grows },
    { a: 2 },
    { a: 1 },
    { b: 1 },
  ],
  [
    list(entry(grows), { ...keyedBy('k'), maxItems: 9 }),
    [{ k: 'a', v: 2 }],
    [
      { k: 'b', v: 1 },
      { k: 'a', v: 2 },
    ],
    [
      { k: 'b', v: 3 },
      { k: 'a', v: 1 },
    ],
  ],
  [
    list(integer, {
      'x-kubernetes-list-type': 'set',
      maxItems: 9,
      ...rules({ rule: 'self == oldSelf' }),
    }),
    [1, 2],
    [2, 1],
    [1],
  ],
  [
    list(integer, { maxItems: 9, ...rules({ rule: 'self == oldSelf' }) }),
    [1, 2],
    [2, 1],
    [1, 2],
  ],
  [
    {
      ...integer,
      ...rules({
        rule: 'self > 5 || oldSelf.orValue(9) <= 5',
        optionalOldSelf: true,
      }),
    },
    1,
    2,
  ],
  [{ ...integer, ...rules({ rule: 'self > oldSelf' }) }, 1, 1, 2],
  [
    object({ a: short, b: text }),
    { a: 'long' },
    { a: 'long', b: 'x' },
    { a: 'longer' },
  ],
  [object({ a: notX, b: text }), { a: 'x' }, { a: 'x', b: 'x' }],
  [
    object({ a: text, b: text }, { required: ['a'] }),
    { b: 'x' },
    { b: 'x' },
    { b: 'y' },
  ],
  [
    object({ a: text, b: text }, rules({ rule: "self.a == 'x'" })),
    { b: 'x' },
    { b: 'x' },
    { a: 'x' },
  ],
  [list(short), ['long'], ['long'], ['long', 'a']],
  [list(notX, { maxItems: 9 }), ['x'], ['x'], ['x', 'a']],
  [
    list(entry(short), keyedBy('k')),
    [{ k: 'a', v: 'long' }],
    [{ k: 'b' }, { k: 'a', v: 'long' }],
    [{ k: 'b', v: 'long' }],
  ],
  [
    list(text, { 'x-kubernetes-list-type': 'set' }),
    ['a', 'a'],
    ['a', 'a', 'b', 'b'],
  ],
];
