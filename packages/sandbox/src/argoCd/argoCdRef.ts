import { refTo } from '../kubernetes/kinds';
import type { Kind, ResourceRef } from '../kubernetes/types';

export const ARGO_CD_NAMESPACE = 'argocd';

/** Argo CD's name for its own cluster. It connects with its kubeconfig, and never looks this up. */
export const IN_CLUSTER = 'https://kubernetes.default.svc';

export const SECRET_TYPE = 'argocd.argoproj.io/secret-type';

export function argoCdRef(kind: Kind, name: string): ResourceRef {
  return refTo(kind, name, ARGO_CD_NAMESPACE);
}
