import type {
  DoctorResult,
  LiveResource,
  ResourceType,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { typeOf } from '../kubernetes/resourceTypes';

/** A resource that must exist, or without a name a kind that must be served. */
export type Needed = {
  type: ResourceType;
  name?: string;
  namespace?: string;
  /** What is wrong with one that exists. */
  check?(live: LiveResource): DoctorResult | undefined;
};

/** Something that a Configuration's README has the platform team install. */
export type Requirement = {
  needs: Needed[];
  inOperatorCluster?: boolean;
  /** A warning if only some requests need it, or if it may be there under another name. */
  outcome: 'failed' | 'warning';
  /** Completes "… is missing, so". */
  effect: string;
  fix: string;
};

export function role(name: string, namespace?: string): Needed[] {
  return ['Role', 'RoleBinding'].map(kind => ({
    type: typeOf(
      'rbac.authorization.k8s.io/v1',
      namespace ? kind : `Cluster${kind}`,
    ),
    name,
    namespace,
  }));
}

export const EXAMPLES = 'examples/crossplane';
