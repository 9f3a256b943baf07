import { InvalidArgumentError } from 'commander';

/** Commander's parser for a `key=value` option that may be repeated. */
export function collectEntries(
  text: string,
  entries: Record<string, string> = {},
): Record<string, string> {
  const at = text.indexOf('=');
  if (at < 1) {
    throw new InvalidArgumentError('Write it as key=value.');
  }
  return { ...entries, [text.slice(0, at)]: text.slice(at + 1) };
}
