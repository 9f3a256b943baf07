import { type CelFunc, type CelValue, celFunc } from '@bufbuild/cel';
import ipaddr from 'ipaddr.js';
import {
  type Address,
  type Network,
  parseAddress,
  parseNetwork,
} from '../../formats/parseAddress';
import { BOOL, MAP, Opaque, STRING } from '../Opaque';

const write = (address: Address): string =>
  address instanceof ipaddr.IPv6
    ? address.toRFC5952String()
    : address.toString();
const writeNetwork = ({ address, length }: Network): string =>
  `${write(address)}/${length}`;

const IP = new Opaque<Address>('IP address', write);
const CIDR = new Opaque<Network>('CIDR', writeNetwork);

function contains({ address, length }: Network, other: Address): boolean {
  return address.kind() === other.kind() && other.match(address, length);
}

function within(address: Address, ...networks: string[]): boolean {
  return networks.some(text =>
    contains(parseNetwork(text) as Network, address),
  );
}

/** Kubernetes refuses an IPv4 address in IPv6 clothing, which programs read differently. */
const isMapped = (address: Address): boolean =>
  within(address, '::ffff:0:0/96');

function readAddress(text: string): Address | undefined {
  const address = parseAddress(text);
  return address && isMapped(address) ? undefined : address;
}

function readNetwork(text: string): Network | undefined {
  const network = parseNetwork(text);
  return network && isMapped(network.address) ? undefined : network;
}

function masked({ address, length }: Network): Network {
  const bytes = address.toByteArray().map((byte, at) => {
    const kept = Math.min(Math.max(length - at * 8, 0), 8);
    return byte & (0xff << (8 - kept));
  });
  return { address: ipaddr.fromByteArray(bytes), length };
}

const UNSPECIFIED = ['0.0.0.0/32', '::/128'];
const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10'];
const MULTICAST = ['224.0.0.0/4', 'ff00::/8', '255.255.255.255/32'];

export const addresses = (): CelFunc[] => [
  ...IP.readers(['ip', 'isIP'], readAddress),
  ...CIDR.readers(['cidr', 'isCIDR'], readNetwork),
  celFunc(
    'ip.isCanonical',
    [STRING],
    BOOL,
    text => write(IP.expect(readAddress(text), text)) === text,
  ),
  celFunc('string', [MAP], STRING, value =>
    IP.is(value) ? write(IP.unwrap(value)) : writeNetwork(CIDR.unwrap(value)),
  ),
  ...IP.methods({
    family: address => BigInt(address.kind() === 'ipv4' ? 4 : 6),
    isUnspecified: address => within(address, ...UNSPECIFIED),
    isLoopback: address => within(address, ...LOOPBACK),
    isLinkLocalUnicast: address => within(address, ...LINK_LOCAL),
    isLinkLocalMulticast: address =>
      within(address, '224.0.0.0/24') || /^ff.2:/.test(write(address)),
    isGlobalUnicast: address =>
      !within(
        address,
        ...UNSPECIFIED,
        ...LOOPBACK,
        ...LINK_LOCAL,
        ...MULTICAST,
      ),
  }),
  ...CIDR.methods({
    containsIP: (network, other: CelValue) =>
      contains(
        network,
        typeof other === 'string'
          ? IP.expect(readAddress(other), other)
          : IP.unwrap(other),
      ),
    containsCIDR(network, other: CelValue) {
      const { address, length } =
        typeof other === 'string'
          ? CIDR.expect(readNetwork(other), other)
          : CIDR.unwrap(other);
      return length >= network.length && contains(network, address);
    },
    ip: network => IP.wrap(network.address),
    masked: network => CIDR.wrap(masked(network)),
    prefixLength: network => BigInt(network.length),
  }),
];
