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

/** {@link ArgoCdHealth}, with the Applications behind it. */
export type ArgoCdStatus = {
  connection: ArgoCdHealth['connection'];
  /** Why Argo CD does not reach the cluster, in its own words. */
  message?: string;
  components: ComponentStatus[];
  /** Those that no known component explains. They do not decide the phase. */
  otherApplications: ApplicationStatus[];
};

/**
 * Why Argo CD is not read. The first two last, so the phase then goes by the
 * registration alone. With the others, nothing is Ready until it is read again.
 */
export type ArgoCdUnread =
  'forbidden' | 'not-installed' | 'pending' | 'unreachable';
