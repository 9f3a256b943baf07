import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Network = { address: Address; length: number };

const LONGEST = 45;

/** The library also reads octal, short and zoned forms, which Go does not. */
export function parseAddress(text: string): Address | undefined {
  if (text.length > LONGEST) {
    return undefined;
  }
  const lastGroup = text.slice(text.lastIndexOf(':') + 1);
  const dotted = ipaddr.IPv4.isValidFourPartDecimal(lastGroup)
    ? ipaddr.IPv4.parse(lastGroup)
    : undefined;
  if (lastGroup === text) {
    return dotted;
  }
  const hex = dotted?.toIPv4MappedAddress().parts.slice(6);
  const groups = hex
    ? text.replace(lastGroup, hex.map(part => part.toString(16)).join(':'))
    : text;
  const count = groups.split(':').filter(Boolean).length;
  const wellFormed =
    /^[\da-f:]+$/i.test(groups) &&
    !/[^:]{5}|:::|^:[^:]|[^:]:$/.test(groups) &&
    (groups.includes('::') ? count < 8 : count === 8);
  return wellFormed && ipaddr.IPv6.isValid(groups)
    ? ipaddr.IPv6.parse(groups)
    : undefined;
}

export function parseNetwork(text: string): Network | undefined {
  const [, host = '', digits] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const address = parseAddress(host);
  const length = Number(digits);
  return address && length <= address.toByteArray().length * 8
    ? { address, length }
    : undefined;
}
