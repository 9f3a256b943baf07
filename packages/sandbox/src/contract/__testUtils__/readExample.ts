import { readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { inCheckout } from '../../checkout';

/** Every document of a file under examples/, with its aliases resolved. */
export function readExample(file) {
  return parseAllDocuments(
    readFileSync(inCheckout('examples', file), 'utf8'),
  ).map(document => document.toJS());
}
