import { own } from '../../manifest/json';
import { compilePattern } from '../compilePattern';
import { isDnsLabel, isDnsSubdomain } from '../../manifest/names';
import { parseAddress, parseNetwork } from './parseAddress';
import { parseDuration } from './parseDuration';
import { parseUrl } from './parseUrl';

type StringFormat = {
  /** Completes "is not …". */
  noun: string;
  test(text: string): boolean;
};

const matching =
  (pattern: string) =>
  (text: string): boolean =>
    compilePattern(`^(?:${pattern})$`).test(text);

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date, time = ''] = text.toLowerCase().split('t');
  const clock =
    /^(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/;
  return isDate(date) && clock.test(time);
}

/** These formats are older than Go's refusal of leading zeros. */
const unpadded = (text: string): string => text.replace(/\b0+(?=\d)/g, '');

const LETTER = '[0-9\\p{S}\\p{L}]';
const isHostName = matching(
  `${LETTER}-?${LETTER}*|(?:${LETTER}(?:(?:${LETTER}|-)*${LETTER})?\\.)+\\p{L}{2,}`,
);

const ATOM = '[^\\x00-\\x20\\x7f()<>\\[\\]:;@\\\\,."]+';
const QUOTED = '"(?:[^"\\\\]|\\\\.)+"';
const DOTTED = `${ATOM}(?:\\.${ATOM})*`;
const MAILBOX = `(?:${DOTTED}|${QUOTED})@(?:${DOTTED}|\\[[\\d.]+\\])`;

const uuid = (version = '[\\da-f]', variant = '[\\da-f]'): StringFormat => ({
  noun: 'a UUID',
  test: matching(
    `(?i)[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}`,
  ),
});

function isbn(length: 10 | 13): (text: string) => boolean {
  return text => {
    const code = text.replace(/[\s-]/g, '');
    const sum = [...code].reduce(
      (total, digit, at) =>
        total +
        (digit === 'X' ? 10 : Number(digit)) *
          (length === 10 ? at + 1 : 1 + 2 * (at % 2)),
      0,
    );
    return length === 10
      ? /^\d{9}[\dX]$/.test(code) && sum % 11 === 0
      : /^\d{13}$/.test(code) && sum % 10 === 0;
  };
}

const mac = (group: string, separator: string, counts: number[]): string[] =>
  counts.map(count => `${group}(?:${separator}${group}){${count - 1}}`);

const BYTE = '\\s*(?:0|[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])\\s*';

const FORMATS: Record<string, StringFormat> = {
  bsonobjectid: { noun: 'an object id', test: matching('(?i)[\\da-f]{24}') },
  byte: {
    noun: 'base64',
    test: text => text.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(text),
  },
  cidr: {
    noun: 'a network such as 10.0.0.0/16',
    test: text => Boolean(parseNetwork(unpadded(text))),
  },
  date: { noun: 'a date such as 2030-01-31', test: isDate },
  datetime: { noun: 'a time such as 2030-01-31T12:00:00Z', test: isDateTime },
  duration: {
    noun: 'a duration such as 1h30m',
    test: text => parseDuration(text) !== undefined,
  },
  email: {
    noun: 'an email address',
    test: matching(
      `\\s*(?:${MAILBOX}|(?:${ATOM}|${QUOTED}|[\\s.])*<${MAILBOX}>)\\s*(?:\\(.*\\)\\s*)?`,
    ),
  },
  hexcolor: {
    noun: 'a colour such as #ff8800',
    test: matching('(?i)#?(?:[\\da-f]{3}){1,2}'),
  },
  hostname: {
    noun: 'a host name',
    test: text =>
      text.length <= 255 &&
      text.split('.').every(part => part.length <= 63) &&
      isHostName(text),
  },
  ipv4: {
    noun: 'an IPv4 address',
    test: text => text.includes('.') && Boolean(parseAddress(unpadded(text))),
  },
  ipv6: {
    noun: 'an IPv6 address',
    test: text => text.includes(':') && Boolean(parseAddress(text)),
  },
  isbn: { noun: 'an ISBN', test: text => isbn(10)(text) || isbn(13)(text) },
  isbn10: { noun: 'an ISBN-10', test: isbn(10) },
  isbn13: { noun: 'an ISBN-13', test: isbn(13) },
  k8slongname: {
    noun: 'a name of lowercase letters, digits, hyphens and dots',
    test: isDnsSubdomain,
  },
  k8sshortname: {
    noun: 'a name of up to 63 lowercase letters, digits and hyphens',
    test: isDnsLabel,
  },
  mac: {
    noun: 'a MAC address',
    test: matching(
      `(?i)${[
        ...mac('[\\da-f]{2}', ':', [6, 8, 20]),
        ...mac('[\\da-f]{2}', '-', [6, 8, 20]),
        ...mac('[\\da-f]{4}', '\\.', [3, 4, 10]),
      ].join('|')}`,
    ),
  },
  rgbcolor: {
    noun: 'a colour such as rgb(255, 136, 0)',
    test: matching(`rgb\\(${BYTE},${BYTE},${BYTE}\\)`),
  },
  ssn: {
    noun: 'a social security number',
    test: matching('\\d{3}[- ]\\d{2}[- ]\\d{4}'),
  },
  uri: { noun: 'an absolute URL', test: text => Boolean(parseUrl(text)) },
  uuid: uuid(),
  uuid3: uuid('3'),
  uuid4: uuid('4', '[89ab]'),
  uuid5: uuid('5', '[89ab]'),
};

/** Kubernetes ignores the hyphens in a format's name, and any format that it does not know. */
export function stringFormat(name: string = ''): StringFormat | undefined {
  return own(FORMATS, name.replaceAll('-', ''));
}
