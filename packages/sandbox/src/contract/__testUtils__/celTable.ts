const text = { type: 'string', maxLength: 64 };
const listOf = (items, more = {}) => ({
  type: 'array',
  maxItems: 9,
  items,
  ...more,
});
const set = listOf({ type: 'integer' }, { 'x-kubernetes-list-type': 'set' });
const keyed = listOf(
  {
    type: 'object',
    required: ['k'],
    properties: { k: text, v: { type: 'integer' } },
  },
  { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['k'] },
);

/** Each field of `self`, with its schema and value. */
export const FIELDS = {
  text: [text, 'a1 b22 c333'],
  absent: [text, undefined],
  empty: [text, ''],
  nothing: [{ ...text, nullable: true }, null],
  ratio: [{ type: 'number' }, 2],
  port: [{ 'x-kubernetes-int-or-string': true }, '50%'],
  count: [{ 'x-kubernetes-int-or-string': true }, 3],
  numbers: [listOf({ type: 'integer' }), [3, 1, 2, 1]],
  none: [listOf({ type: 'integer' }), []],
  set: [set, [1, 2]],
  labels: [
    { type: 'object', maxProperties: 9, additionalProperties: text },
    { 'a.b/c': 'x', d: 'y' },
  ],
  inner: [
    { type: 'object', properties: { name: text, absent: text } },
    { name: 'n' },
  ],
  gone: [{ type: 'object', properties: { name: text } }, undefined],
  time: [{ ...text, format: 'date-time' }, '2030-01-31T12:00:00.5+01:00'],
  day: [{ ...text, format: 'date' }, '2030-01-31'],
  wait: [{ ...text, format: 'duration' }, '1h30m'],
  days: [{ ...text, format: 'duration' }, '2 days'],
  data: [{ ...text, format: 'byte' }, 'aGk='],
  'a-b.c/d__e': [text, 'x'],
  namespace: [text, 'ns'],
  set2: [set, [2, 1]],
  keyed: [
    listOf(keyed),
    [
      [
        { k: 'a', v: 1 },
        { k: 'b', v: 2 },
      ],
      [
        { k: 'b', v: 2 },
        { k: 'a', v: 1 },
      ],
      [{ k: 'a', v: 5 }],
    ],
  ],
};

const lines = ([table]) => table.trim().split(/\s*\n\s*/);
const each = (test, ...texts) =>
  texts.map(one => test.replace('$', () => JSON.stringify(one)));

/** Some hold, some do not and some cannot be evaluated. The API server says which. */
export const EXPRESSIONS = [
  ...lines`
    self.?absent.orValue('z') == 'z' && self.?text.hasValue()
    self.?gone.name.orValue('z') == 'z' && self.?inner.name.value() == 'n'
    self.?inner.absent.hasValue()
    self.?absent.value() == ''
    self.absent == ''
    self.absent == '' || true
    has(self.?gone.name) || !has(self.?inner.name)
    has(self.gone.name)
    has(self.nothing) || self.?nothing.hasValue()
    self.labels[?'a.b/c'].value() == 'x' && !self.labels[?'q'].hasValue()
    self.?labels['q'].or(self.labels[?'d']).value() == 'y'
    self.numbers[?9].orValue(7) == 7 && self.numbers[?true ? 0 : 1].value() == 3
    self.numbers[9] == 0
    self.numbers[-1] == 1
    self.?text.orValue(self.absent) != ''
    self.?text.optMap(t, t.size()).orValue(0) == 11
    self.?inner.optFlatMap(i, i.?absent).hasValue()
    optional.ofNonZeroValue('').hasValue() || optional.ofNonZeroValue(self.numbers.filter(n, n > 9)).hasValue()
    optional.ofNonZeroValue(self.none).hasValue()
    [?self.?absent, 'a', ?self.?inner.name] == ['a', 'n']
    {?'a': self.?absent, 'b': 'x', ?'c': self.?inner.name} == {'b': 'x', 'c': 'n'}
    optional.unwrap([self.?absent, self.?text]).size() == 1 && [self.?absent].unwrapOpt().size() == 0
    '.?a [?b, ?' == '.' + '?a [' + '?b, ' + '?' && r'a.?b' != "a"
    self.numbers.first().value() == 3 && self.numbers.last().value() == 1 && !self.none.first().hasValue()
    self.numbers.isSorted()
    self.numbers.sum() == 7 && self.none.sum() == 0 && [0.5, 1.0].sum() == 1.5
    [self.wait, self.wait].sum() == duration('3h')
    self.numbers.min() + 1 == 2 && self.numbers.max() + 1 == 4
    self.none.min() == 0
    self.numbers.indexOf(1) == 1 && self.numbers.lastIndexOf(1) == 3 && self.numbers.indexOf(9) == -1
    sets.contains(self.numbers, [1, 3]) && sets.equivalent(self.numbers, [1, 2, 3]) && !sets.intersects(self.numbers, [9])
    self.set == self.set2 && self.set == [2, 1]
    [2, 1] == self.set
    size(self.set + [2, 3]) == 3
    self.keyed[0] == self.keyed[1]
    (self.keyed[0] + self.keyed[2]).map(e, e.v) == [5, 2]
    self.numbers.all(i, n, i < 4 && n > 0) && self.labels.exists(k, v, k == 'd' && v == 'y')
    self.numbers.existsOne(i, n, n == 1)
    self.numbers.all(i, n, self.numbers.all(j, m, i == j || n != m))
    self.numbers.all(i, n, 6 / (n - 3) > 0)
    self.numbers.exists(i, n, 6 / (n - 3) < 0)
    self.numbers.transformList(i, n, i * n) == [0, 1, 4, 3] && self.numbers.transformList(i, n, n > 1, i) == [0, 2]
    self.labels.transformMap(k, v, k == 'd', v + v) == {'d': 'yy'} && [5].transformMap(i, n, n) == {0: 5}
    self.labels.transformMapEntry(k, v, {v: k}) == {'x': 'a.b/c', 'y': 'd'}
    self.numbers.transformMapEntry(i, n, {n: i}).size() == 3
    self.text.find('[0-9]{2,}') == '22' && self.text.find('z') == ''
    self.text.findAll('[0-9]+') == ['1', '22', '333'] && self.text.findAll('[0-9]+', 2).size() == 2
    'baab'.findAll('a*') == ['', 'aa', '']
    self.text.matches('^[[:alpha:]]') && matches(self.text, '(?i)B2') && 'é'.matches(r'^\\p{L}$')
    self.text.split(' ', 2) == ['a1', 'b22 c333'] && self.text.split(' ', 0) == [] && 'é😀'.split('').size() == 2
    self.text.replace(' ', '$&') == 'a1$&b22$&c333' && self.text.replace('3', '', 2) == 'a1 b22 c3'
    self.text.substring(3, 6).upperAscii() == 'B22' && ' a '.trim().charAt(0) == 'a' && self.text.indexOf('2') == 4
    self.text.substring(99) == ''
    '%s is %d'.format([self.text, 1]) == 'a1 b22 c333 is 1' && strings.quote('a') == '"a"'
    self.ratio / 4.0 == 0.5 && self.ratio > 1 && string(self.ratio) == '2'
    type(self.port) == string && type(self.count) == int && self.count == 3
    self.port > 0
    self.count.matches('3')
    self.port == 50
    self.time > timestamp('2030-01-31T11:00:00Z') && self.time.getHours() == 11
    self.day + self.wait == timestamp('2030-01-31T01:30:00Z') && type(self.wait) == google.protobuf.Duration
    self.days == duration('48h') && self.wait.getMinutes() == 90 && int(timestamp(5)) == 5
    self.data == b'hi' && size(self.data) == 2
    self.a__dash__b__dot__c__slash__d__underscores__e == 'x'
    self.__namespace__ == self.namespace
    'd' in self.labels && self.labels.d == 'y' && !has(self.labels.q)
    9223372036854775807 + self.numbers[0] > 0
    ip('10.0.0.1').family() == 4 && ip('::1').isLoopback() && ip('::').isUnspecified() && ip('fe80::1').isLinkLocalUnicast()
    ip('ff02::1').isLinkLocalMulticast() && ip('224.0.0.9').isLinkLocalMulticast() && ip('192.168.0.1').isGlobalUnicast()
    ip('255.255.255.255').isGlobalUnicast()
    ip('2001:DB8:0::1') == ip('2001:db8::1') && string(ip('2001:db8:0:0:1:0:0:1')) == '2001:db8::1:0:0:1'
    ip.isCanonical('2001:DB8::1')
    ip(self.text).family() == 4
    cidr('10.0.0.0/8').containsIP('10.1.2.3') && cidr('10.0.0.0/8').containsCIDR(cidr('10.1.0.0/16'))
    cidr('10.0.0.0/16').containsCIDR('10.0.0.0/8') || cidr('::/0').containsIP(ip('10.0.0.1'))
    string(cidr('10.1.255.3/20').masked()) == '10.1.240.0/20' && cidr('10.1.2.3/20').ip() == ip('10.1.2.3') && cidr('::/5').prefixLength() == 5
    cidr('10.0.0.1/8') == cidr('10.0.0.1/8').masked()
    url('HTTPS://u:p@Example.org:80/a b?k=1&k=2#f').getHost() == 'Example.org:80' && url('HTTPS://a').getScheme() == 'https'
    url('https://[::1]:80/').getHostname() == '::1' && url('https://a:443').getPort() == '443' && url('/a').getHost() == ''
    url('https://a/b c/é').getEscapedPath() == '/b%20c/%C3%A9' && url('https://a').getEscapedPath() == ''
    url('https://a/?k=1&k=2&l#f').getQuery() == {'k': ['1', '2'], 'l': ['']}
    url(self.text).getHost() == ''
    quantity('1Gi') == quantity('1024Mi') && quantity('1G').isLessThan(quantity('1Gi')) && quantity('200M').compareTo(quantity('0.2G')) == 0
    quantity('50k').add(20).sub(quantity('100k')).asInteger() == -49980 && sign(quantity('-1m')) == -1
    quantity('500m').asApproximateFloat() == 0.5 && quantity('1e-12') == quantity('1n')
    quantity('500m').asInteger() == 0
    semver('1.10.0').isGreaterThan(semver('1.9.0')) && semver('1.0.0-rc.1').isLessThan(semver('1.0.0'))
    semver('1.2.3+a') == semver('1.2.3+b') && semver('v1.02', true).minor() == 2 && semver('1.2.3').compareTo(semver('2.0.0')) == -1
    semver(self.text).major() == 1
    !format.named('dns1123Label').value().validate('a-1').hasValue() && !format.named('x').hasValue()
  `,
  ...each(
    'int($ + self.empty) != 7',
    '10',
    '+1',
    '-1',
    '',
    ' 1',
    '0x10',
    '1.0',
    '99999999999999999999',
  ),
  ...each('double($ + self.empty) != 7.0', '1.5', '1e3', '.5', '', 'x'),
  ...each(
    'isIP($)',
    '1.2.3.4',
    '01.2.3.4',
    '1.2.3',
    '256.0.0.1',
    '::',
    '1::2::3',
    '::ffff:1.2.3.4',
    '::1.2.3.4',
    'fe80::1%eth0',
    '1:2:3:4:5:6:7::',
    '1:2:3:4:5:6:7:8::',
    '00001::',
    ':1',
    '',
  ),
  ...each(
    'isCIDR($)',
    '10.0.0.1/8',
    '10.0.0.0/33',
    '10.0.0.0/08',
    '10.0.0.0',
    '::/128',
  ),
  ...each(
    'isURL($)',
    'https://a',
    '/a',
    'a',
    'a:b',
    '',
    '//a',
    'https://a:x',
    'https://a b',
    'https://a/%zz',
    'https://a#f',
    'https://',
    ':a',
    'oci://a/b:1',
    'git@a:b',
  ),
  ...each(
    'isQuantity($)',
    '1',
    '1.',
    '.5Mi',
    '1K',
    '1ki',
    '1e3',
    '1E',
    '1 Gi',
    '',
    'Gi',
    '-',
    '1e',
    '1GB',
  ),
  ...each(
    'quantity($).isInteger()',
    '1Gi',
    '1.5G',
    '1.5Gi',
    '1000m',
    '1.0',
    '99E',
  ),
  ...each(
    'isSemver($)',
    '1.2.3',
    'v1.2.3',
    '1.2',
    '01.2.3',
    '1.2.3-01',
    '1.2.3-a+b',
    ' 1.2.3',
  ),
  ...each('isSemver($, true)', 'v1', '1.2-a', '01.02.03', 'x'),
  ...[
    'dns1123Label',
    'dns1035Label',
    'dns1123Subdomain',
    'dns1123LabelPrefix',
    'qualifiedName',
    'labelValue',
    'uri',
    'date',
  ].flatMap(name =>
    each(`format.${name}().validate($).hasValue()`, '1a', 'a.b', 'a-', 'a/B'),
  ),
];
