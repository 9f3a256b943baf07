import {
  RANCHER_CLUSTER,
  VSPHERE_SETTINGS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { defineComposition } from '../../generate/defineComposition';
import { kclConstants } from '../../generate/kclConstants';
import { kclStep, readKcl } from '../../generate/steps';
import { readPackageFile } from '../../readPackageFile';
import type { Composition } from '../../types';

const NAME = 'rancher-cluster';

/** In a raw string, KCL leaves HCL's `${…}` alone. */
function moduleKcl(): string {
  const hcl = readPackageFile(`${NAME}/module/main.tf`);
  return `_MODULE = r"""${hcl}"""\n`;
}

export function composition(): Composition {
  return defineComposition(NAME, RANCHER_CLUSTER, [
    kclStep('render', [
      'import crypto\n',
      moduleKcl(),
      kclConstants('What the environment holds under rancher.vsphere.', {
        _VSPHERE_SETTINGS: VSPHERE_SETTINGS,
      }),
      readKcl('shared', 'request.k'),
      readKcl('shared', 'environmentMissing.k'),
      readKcl('shared', 'placeholder.k'),
      readKcl(NAME, 'workspace.k'),
      readKcl(NAME, 'status.k'),
    ]),
  ]);
}
