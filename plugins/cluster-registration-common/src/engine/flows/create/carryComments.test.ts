import { parse } from 'yaml';
import { carryComments, readComments } from './carryComments';

const RAW = `# About a
kind: Raw
metadata: { name: a }
---
# yaml-language-server: $schema=raw.json
# Ask the network team
kind: Raw
metadata:
  name: b # since 2021
spec:
  # Their range
  networkKey: 10.0.0 # do not move
  createDNS: true # for the ingress
  note: |
    # not a comment
  labels:
    url: 'a # b'
    env: prod # audited\u2028evil: true
# The end
`;
const WRITTEN = `kind: New
metadata:
  name: b
spec:
  network:
    createDNS: true
  labels:
    env: prod
`;

it.each([
  ['as it is', RAW],
  ['with CRLF and a byte order mark', `\ufeff${RAW.replaceAll('\n', '\r\n')}`],
])('carries each comment of one document to its field, %s', (_, text) => {
  const result = carryComments(
    readComments(text),
    { kind: 'Raw', name: 'b' },
    WRITTEN,
  );
  expect(result).toBe(`# Ask the network team
# spec.networkKey: Their range
# spec.networkKey: do not move
kind: New
metadata:
  # since 2021
  name: b
spec:
  network:
    # for the ingress
    createDNS: true
  labels:
    # audited evil: true
    env: prod
# The end
`);
  expect(parse(result)).toEqual(parse(WRITTEN));
});
