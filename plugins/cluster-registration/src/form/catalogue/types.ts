import type {
  InheritedValues,
  PlatformComponent,
  ProfileComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ReactNode } from 'react';
import type { SpecEditorProps } from '../types';

/** One click that deals with a problem. */
export type Fix = { label: string; apply(): void };

export type ComponentsProps = SpecEditorProps & {
  inherited?: InheritedValues;
  /** For a kind whose labels do not always switch. */
  enabled?: PlatformComponent[];
  /** The kind's own fix for a need that only it can evaluate. */
  fixFor?(component: PlatformComponent): Fix | undefined;
  /** The kind's own inputs for such needs. */
  children?: ReactNode;
};

/** For the parts that are shown once there is a catalogue. */
export type CatalogueProps = ComponentsProps & {
  components: ProfileComponents;
  enabled: PlatformComponent[];
};
