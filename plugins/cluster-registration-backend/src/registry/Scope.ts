import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../auth/Caller';
import type { Target } from './Target';

export type TargetProfile = { target: Target; profile: Profile };

/** What a request is about, and who makes it. Resolved once for the request. */
export type Scope = TargetProfile & { caller: Caller };
