import type { ComponentNeed } from './needs';

export type PlatformId = 'cicd' | 'network' | 'storage' | 'security' | 'kind';

/** A group of components: one block of `spec.platform`. */
export type ComponentGroup = {
  id: PlatformId;
  title: string;
  description: string;
  /** The umbrella label on the Argo CD cluster Secret. */
  label: string;
};

/** One toggle, at `spec.platform.<platform>.<key>`. */
export type PlatformComponent = {
  /** `<platform>.<key>`, as in `cicd.tekton`. */
  id: string;
  platform: PlatformId;
  key: string;
  title: string;
  description: string;
  /** The label that the component's ApplicationSets select on. */
  label: string;
  /** Its label works alone, so it does not raise the platform's umbrella. */
  optIn: boolean;
  /** The components that it builds on directly. */
  requires: readonly string[];
  /** The components that install the same thing. Always mutual. */
  excludes: readonly string[];
  needs: readonly ComponentNeed[];
  /** The longest cluster name that its Helm releases can hold. */
  maxNameLength: number;
  whenSwitchedOff: 'deleted' | 'left-running';
};

/** A value under `spec.settings`, and the annotation that carries it. */
export type ComponentSetting = {
  /** Below `spec.settings`, as in `vault.server`. */
  path: string;
  annotation: string;
  /** The id of the component that reads it. */
  component: string;
  /** Whether the component fails without it: always, never, or with one Vault auth method. */
  required: 'always' | 'never' | 'token' | 'kubernetes';
};
