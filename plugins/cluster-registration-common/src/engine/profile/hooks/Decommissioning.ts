import type { JsonObject, JsonValue } from '@backstage/types';
import type { PlatformComponent } from '../../components/Catalogue';
import type { LiveResource } from '../../manifest/types';
import type { Clash } from './Claim';
import type { Read } from './Lookup';
import type { ProfileContext } from './ProfileContext';

/** What happens to one thing, such as the address. */
export type Effect = { subject: string; text: string };

/** A change that has to reach the cluster before the file may go. */
export type Preparation = {
  id: string;
  title: string;
  /** A JSON merge patch for the manifest. */
  patch: JsonObject;
  /** Whether what lies behind the resource has yet to show it. */
  lagging?: boolean;
  /** Whether it has Argo CD uninstall the components, so that no later step is due while they have Applications. */
  uninstalls?: boolean;
  /** What it still waits for once the cluster shows it, in sentences. */
  heldBy?: string;
};

/** One way to take a resource out of service. */
export type DecommissionMode = {
  /** A word for programs. It is part of branch names. */
  id: string;
  title: string;
  effects: Effect[];
  warnings: string[];
  /** In order, a pull request each. */
  preparations: Preparation[];
  /** Whether the file is set up for this mode, so that nobody has to choose. */
  presumed?: boolean;
  /** Whether it goes on without the uninstall while Argo CD does not reach the cluster. */
  abandons?: boolean;
  /** Whether it takes the cluster's Secret, or what it added to one, from Argo CD. */
  deregisters?: boolean;
  /** What is still to happen, even if the resource itself is gone. */
  unfinished?: string;
};

/** What a profile's modes depend on, beside the resource. */
export type DecommissionContext = ProfileContext & {
  /** The body of each read, or nothing for a 404. */
  bodies: (JsonValue | undefined)[];
  /** Without a file no step can be taken, so every mode must state the same effects: those of what is set. */
  inGit: boolean;
  /** What it shares with another resource. */
  clash?: Clash;
  /** Whether an uninstall is waited for. */
  readsArgoCd?: boolean;
  /** By its id, what the ApplicationSets make of each component that a patch switches off, where they tell. */
  whenSwitchedOff?(
    patch: JsonObject,
  ): Record<string, PlatformComponent['whenSwitchedOff']>;
};

/**
 * How a profile's resources are decommissioned. Both functions get the file in
 * Git, or else the live resource, with its defaults and the live status. Once
 * both are gone they get no more than the name.
 */
export type Decommissioning = {
  reads?(resource: LiveResource, context: ProfileContext): Read[];
  modes(
    resource: LiveResource,
    context: DecommissionContext,
  ): DecommissionMode[];
};
