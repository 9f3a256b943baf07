import type { LiveResource } from '../../manifest/types';
import type { ProfileContext } from './ProfileContext';

/** A component, and the label that its ApplicationSets select on. */
export type LabelledComponent = {
  id: string;
  title: string;
  retired?: boolean;
  label: string;
  /** The label's value for each state, if not "true" and "false". */
  values?: { on?: string; off?: string };
  /** The names of sets that are its own, whatever they select on. */
  applicationSets?: string[];
};

/** The labels or the annotations of a cluster Secret. An undefined value is known to be absent. */
export type SecretEntries = Record<string, string | undefined>;

/** The cluster that a resource gives to Argo CD, under the resource's name. */
export type ArgoCdCluster = {
  /** Whether Argo CD's cluster of that name is known to be this one. Otherwise it may be another team's. */
  identified: boolean;
  /** Another resource gives Argo CD a cluster of that name too. */
  contested?: boolean;
  /** Where its Secret is. */
  namespace: string;
  /** As the Secret will have them, once the manifest is in effect. */
  labels: SecretEntries;
  annotations: SecretEntries;
  /** Others may have put labels with this prefix on the Secret. If it is empty, any label. */
  foreignPrefix?: string;
  /** Labels that it will get with a value that is not empty, and not known yet. */
  pendingLabels?: string[];
  /** Whether a label or an annotation stays on the Secret when the manifest drops it. */
  keepsKeys?: boolean;
  /** Whether it only adds to a Secret that is there with or without it. */
  enriches?: boolean;
  /** Whatever in the manifest decides its `server`. */
  address?: object;
  /** The ids of the components that are switched on. */
  enabled: string[];
};

export type ArgoCdHook = {
  components: readonly LabelledComponent[];
  /** It gets the manifest as `traits` does, with the live status if there is one. */
  cluster(manifest: LiveResource, context: ProfileContext): ArgoCdCluster;
};
