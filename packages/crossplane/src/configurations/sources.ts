import type { ConfigurationSource } from '../generate/types';
import { withCatalogue } from '../xrd/withCatalogue';
import { composition as clusterComposition } from './cluster/composition';
import { xrd as clusterXrd } from './cluster/xrd';
import { composition as registrationComposition } from './cluster-registration/composition';
import { xrd as registrationXrd } from './cluster-registration/xrd';
import { composition as rancherComposition } from './rancher-cluster/composition';
import { xrd as rancherXrd } from './rancher-cluster/xrd';

export const SOURCES: readonly ConfigurationSource[] = [
  {
    name: 'cluster-registration',
    xrd: catalogue => withCatalogue(registrationXrd, catalogue),
    composition: registrationComposition,
  },
  {
    name: 'rancher-cluster',
    xrd: () => rancherXrd,
    composition: rancherComposition,
  },
  {
    name: 'cluster',
    xrd: catalogue => withCatalogue(clusterXrd, catalogue),
    composition: clusterComposition,
  },
];
