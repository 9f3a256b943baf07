/**
 * How a component, or one of its Applications, is doing.
 *
 * @public
 */
export type ComponentState =
  | 'Healthy'
  | 'Progressing'
  | 'Degraded'
  | 'Failed'
  | 'Missing'
  | 'Removing'
  | 'Unknown';

/**
 * One component on one cluster.
 *
 * @public
 */
export type ComponentHealth = {
  id: string;
  state: ComponentState;
  version?: string;
  /** Argo CD's own reason, where it gives one. */
  message?: string;
};

/**
 * What Argo CD says of a cluster.
 *
 * @public
 */
export type ArgoCdHealth = {
  connection: 'reachable' | 'unreachable' | 'unknown';
  /** Those that are switched on, and those that are off and still have an Application. */
  components: ComponentHealth[];
};

export type ApplicationStatus = Omit<ComponentHealth, 'id'> & {
  name: string;
  namespace: string;
  /** Its page in Argo CD, if the target says where that is. */
  url?: string;
  children: ApplicationStatus[];
};

export type ComponentStatus = ComponentHealth & {
  title: string;
  applications: ApplicationStatus[];
};

/** Why a cluster or one of its components is not healthy. Each has a diagnosis. */
export type ArgoCdCause =
  | 'credentialsRefused'
  | 'unreachable'
  | 'projectMissing'
  | 'projectLikelyMissing'
  | 'projectForbids'
  | 'syncFailed'
  | 'degraded'
  | 'notSelected'
  | 'missing'
  | 'progressing'
  | 'removing';

/** The components that have had one cause for longer than its patience, or else the one that will first. */
export type ArgoCdProblem = {
  /** Their ids. */
  components: string[];
  /** Their titles, in words. */
  title: string;
  /** These three are of the one that has had it longest. */
  since: string;
  application?: string;
  message?: string;
};

/** {@link ArgoCdHealth}, with the Applications behind it. */
export type ArgoCdStatus = {
  connection: ArgoCdHealth['connection'];
  /** Why Argo CD does not reach the cluster, in its own words. */
  message?: string;
  components: ComponentStatus[];
  /** Those that no known component explains. They do not decide the phase. */
  otherApplications: ApplicationStatus[];
  /** The version of the resource's spec that all this was worked out for. */
  about?: string;
  problems?: Partial<Record<ArgoCdCause, ArgoCdProblem>>;
  /** When time alone may change it, in milliseconds since 1970. */
  expiresAt?: number;
};

/**
 * Why Argo CD is not read. The first three last, so the phase then goes by the
 * registration alone. With the others, nothing is Ready until it is read again.
 *
 * @public
 */
export type ArgoCdUnread =
  'forbidden' | 'not-installed' | 'other-platform' | 'pending' | 'unreachable';
