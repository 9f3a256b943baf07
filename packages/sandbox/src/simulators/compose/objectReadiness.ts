import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Resource } from '../../kubernetes/types';
import { AVAILABLE, UNAVAILABLE } from './conditions';

/** An Object's Ready condition under its readiness policy. Undefined leaves it as it is. */
export function objectReadiness(
  policy: string | undefined,
  live: Resource,
  upToDate: boolean,
): Condition | undefined {
  const conditions = live.status?.conditions ?? [];
  const verdict = (ready: boolean) => (ready ? AVAILABLE : UNAVAILABLE);
  switch (policy ?? 'SuccessfulCreate') {
    case 'SuccessfulCreate':
      return upToDate ? AVAILABLE : undefined;
    case 'DeriveFromObject':
      return verdict(
        conditions.some(
          each => each.type === 'Ready' && each.status === 'True',
        ),
      );
    case 'AllTrue':
      return verdict(
        conditions.length > 0 &&
          conditions.every(each => each.status === 'True'),
      );
    default:
      return {
        ...UNAVAILABLE,
        message: `The sandbox does not simulate the readiness policy ${policy}.`,
      };
  }
}
