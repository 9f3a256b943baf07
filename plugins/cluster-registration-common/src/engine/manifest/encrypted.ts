import type { JsonObject } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { isJsonObject } from './json';

export function isEncrypted({ sops }: JsonObject): boolean {
  return isJsonObject(sops) && typeof sops.mac === 'string';
}

export const ENCRYPTED: Finding = errorAt(
  '',
  'transformed',
  'The file is encrypted with SOPS, whose checksum (MAC) the portal has no key to renew after an edit.',
  'Edit it with sops.',
);
