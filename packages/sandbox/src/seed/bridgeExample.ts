import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { parseManifests, readManifests } from '../kubernetes/readManifests';
import type { Resource } from '../kubernetes/types';

const EXAMPLE = 'examples/gitops-bridge';

/** A file or folder of the worked example for gitops-bridge platforms, as it is shipped. */
export function readBridgeExample(name: string): Resource[] {
  const path = inCheckout(EXAMPLE, name);
  return name.endsWith('.yaml')
    ? parseManifests(readFileSync(path, 'utf8'), path)
    : readManifests(path);
}
