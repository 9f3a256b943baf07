export type Url = { scheme: string; host: string; path: string; query: string };

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?(.*))?$/is;
const USER = /^[\w.:~!$&'()*+,;=%@-]*$/;
const HOST =
  /^(?:\[[\w:.%-]*\]|(?:[\w.~!$&'()*+,;=<>":\]\u0080-\uffff-]|%[89a-f][\da-f])*)$/i;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;

function hostOf(authority: string): string | undefined {
  const at = authority.lastIndexOf('@');
  const [user, host] = [authority.slice(0, at + 1), authority.slice(at + 1)];
  const colon = host.lastIndexOf(':');
  const hasPort = colon > host.lastIndexOf(']');
  return USER.test(user) &&
    !BAD_ESCAPE.test(user) &&
    HOST.test(hasPort ? host.slice(0, colon) : host) &&
    (!hasPort || /^\d*$/.test(host.slice(colon + 1)))
    ? host
    : undefined;
}

/** An absolute URL or path, as Go reads one. The browser's `URL` mends and normalises too much. */
export function parseUrl(text: string): Url | undefined {
  // eslint-disable-next-line no-control-regex
  if (/[\0-\x1f\x7f]/.test(text)) {
    return undefined;
  }
  const [, name = '', rest, query = ''] = PARTS.exec(text) ?? [];
  const scheme = name.toLowerCase();
  if (!rest.startsWith('/')) {
    return scheme || text === '*'
      ? { scheme, host: '', path: '', query }
      : undefined;
  }
  const [start, authority] = (scheme && /^\/\/([^/]*)/.exec(rest)) || ['', ''];
  const host = hostOf(authority);
  const path = rest.slice(start.length);
  return host === undefined || BAD_ESCAPE.test(path)
    ? undefined
    : { scheme, host, path, query };
}
