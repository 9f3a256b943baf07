import type { JsonObject } from '@backstage/types';
import type { LiveResource } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type Source = JsonObject & {
  repoURL?: string;
  path?: string;
  chart?: string;
  targetRevision?: string;
  directory?: { recurse?: boolean };
};

/** An Application has one source or several, and each place that repeats them has both forms. */
export type Sourced = {
  source?: Source;
  sources?: Source[];
  revision?: string;
  revisions?: string[];
};

type Destination = { name?: string; server?: string; namespace?: string };
type Health = { status?: string; message?: string };
type Named = { group?: string; kind: string; namespace?: string; name: string };

/** The fields that we read of an Application, whose CRD vouches for their types. */
export type ApplicationResource = {
  metadata: LiveResource['metadata'];
  spec?: Sourced & {
    project?: string;
    destination?: Destination;
    syncPolicy?: { automated?: { enabled?: boolean; prune?: boolean } };
  };
  /** Set while a sync is asked for. */
  operation?: object;
  status?: {
    sourceType?: string;
    health?: Health & { lastTransitionTime?: string };
    sync?: Sourced & {
      status?: string;
      comparedTo?: Sourced & { destination?: Destination };
    };
    conditions?: {
      type: string;
      message?: string;
      lastTransitionTime?: string;
    }[];
    resources?: (Named & {
      status?: string;
      health?: Health;
      hook?: boolean;
      requiresPruning?: boolean;
    })[];
    history?: Sourced[];
    operationState?: {
      phase?: string;
      message?: string;
      startedAt?: string;
      finishedAt?: string;
      retryCount?: number;
      syncResult?: Sourced & {
        resources?: (Named & {
          status?: string;
          message?: string;
          hookType?: string;
          hookPhase?: string;
        })[];
      };
    };
  };
};

export function sourcesOf({ source, sources }: Sourced = {}): Source[] {
  return sources?.length ? sources : [source ?? []].flat();
}

export function revisionsOf({ revision, revisions }: Sourced = {}): string[] {
  return revisions?.length ? revisions : [revision ?? []].flat();
}
