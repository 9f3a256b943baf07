import { createHash } from 'node:crypto';
import { usageError } from '../CliError';
import { readSource } from './readSources';

/**
 * The values of `status.kubeconfigHash` that stand for this file. The operator
 * hashes its Secret's bytes, and on the way there `$(cat …)` drops the final
 * newline or `echo` adds one.
 */
export function readKubeconfigHashes(path?: string): string[] | undefined {
  if (path === undefined) {
    return undefined;
  }
  // Latin-1 maps bytes to characters one for one.
  const exact = Buffer.from(readSource(path).bytes).toString('latin1');
  const trimmed = exact.replace(/\n+$/, '');
  if (!trimmed) {
    throw usageError(`The kubeconfig ${path} is empty.`);
  }
  return [exact, trimmed, `${trimmed}\n`, `${exact}\n`].map(
    text =>
      `sha256:${createHash('sha256').update(text, 'latin1').digest('hex')}`,
  );
}
