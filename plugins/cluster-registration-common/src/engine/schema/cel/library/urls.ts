import type { CelFunc } from '@bufbuild/cel';
import { type Url, parseUrl } from '../../formats/parseUrl';
import { Opaque } from '../Opaque';

const URL_TYPE = new Opaque<Url>('URL', url => Object.values(url));

/** A fragment must pass as part of a request, and is then left out. */
function read(text: string): Url | undefined {
  return parseUrl(text) && parseUrl(text.split('#')[0]);
}

function splitHost({ host }: Url): [name: string, port: string] {
  const [suffix, port] = /:(\d*)$/.exec(host) ?? ['', ''];
  const name = host.slice(0, host.length - suffix.length);
  return [name.replace(/^\[(.*)\]$/, '$1'), port];
}

function queryOf({ query }: Url): Map<string, string[]> {
  const parameters = new URLSearchParams(query);
  const values = new Map<string, string[]>();
  parameters.forEach((_, key) => values.set(key, parameters.getAll(key)));
  return values;
}

export const urls = (): CelFunc[] => [
  ...URL_TYPE.readers(['url', 'isURL'], read),
  ...URL_TYPE.methods({
    getScheme: url => url.scheme,
    getHost: url => url.host,
    getHostname: url => splitHost(url)[0],
    getPort: url => splitHost(url)[1],
    getEscapedPath: url =>
      url.path.replace(/[^\w.~!$&'()*+,;=:@/[\]%-]+/g, encodeURIComponent),
    getQuery: queryOf,
  }),
];
