import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type ApplicationSet,
  type ArgoCdUnread,
  type ResourceType,
  isOutage,
  readApplicationSet,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, omit } from 'lodash';
import { EventEmitter, once } from 'node:events';
import { compact } from '../../compact';
import type { Send } from '../../kubernetes/connect';
import { ResourceCache } from '../../kubernetes/ResourceCache';
import { typeOf } from '../../kubernetes/resourceTypes';
import { startHeartbeat } from '../../kubernetes/startHeartbeat';
import { startWatches } from '../../kubernetes/startWatches';
import { type Application, keyOf } from './Application';
import { ApplicationGraph, type ApplicationNode } from './ApplicationGraph';
import type { ApplicationResource } from './ApplicationResource';
import { readApplication } from './readApplication';

export const ARGO_CD_TYPES: ResourceType[] = [
  'ApplicationSet',
  'Application',
].map(kind => ({ ...typeOf('argoproj.io/v1alpha1', kind), namespaced: true }));

type Watched = {
  sets: ResourceCache<ApplicationSet>;
  applications: ResourceCache<Application>;
};

/** What one Argo CD holds. */
export class ArgoCdIndex extends EventEmitter<{
  /** The Applications of these clusters changed. Without names, anything may have. */
  clusters: [names?: string[]];
  /** A set's error changed, which bears on no cluster that is healthy. */
  setError: [];
  /** The sets of every namespace have been listed. */
  sets: [];
  /** The sync of these folders fails, or did until now. */
  folders: [keys: string[]];
}> {
  /** Absent while it is read, and current. */
  unread?: ArgoCdUnread;
  /** Whether it was ever read in full. */
  wasRead = false;
  sets: readonly ApplicationSet[] = [];

  /** The names under which several resources have registered a cluster. Whose their Applications are cannot be told. */
  readonly contested = new Set<string>();

  private readonly watched = new Map<string | undefined, Watched>();
  /** Absent until it is next needed, once a set has changed. */
  private built?: ApplicationGraph;
  private readonly touched = {
    clusters: new Set<string>(),
    folders: new Set<string>(),
  };
  private stopHeartbeat?: () => void;

  constructor(
    private readonly get: Send,
    readonly namespaces: string[],
    logger: LoggerService,
  ) {
    super();
    this.setMaxListeners(0);
    const [setType, applicationType] = ARGO_CD_TYPES;
    const onFailure = (): void => this.review();
    for (const namespace of namespaces) {
      const common = { get, namespace, logger, onFailure };
      const sets = new ResourceCache<ApplicationSet>({
        ...common,
        type: setType,
        reduce: resource => compact(readApplicationSet(resource)),
        onChange: () => this.takeSets(),
      });
      const applications: Watched['applications'] =
        new ResourceCache<Application>({
          ...common,
          type: applicationType,
          reduce: resource =>
            readApplication(
              resource as ApplicationResource,
              name => sets.named(name)[0],
              applications.named(resource.metadata.name)[0],
            ),
          onStore: (before, after) => this.take(before, after),
          onChange: () => this.flush(),
        });
      this.watched.set(namespace, { sets, applications });
    }
    this.unread = this.findUnread();
  }

  /** @returns a function that stops it */
  start(): () => Promise<void> {
    const stop = startWatches(signal =>
      [...this.watched.values()].flatMap(({ sets, applications }) => [
        sets.follow(signal),
        // An Application is read with the help of its set.
        once(this, 'sets', { signal }).then(
          () => applications.follow(signal),
          () => undefined,
        ),
      ]),
    );
    return async () => {
      await stop();
      this.stopHeartbeat?.();
    };
  }

  /** When all of it was last known to be current, in milliseconds since 1970. */
  get currentAt(): number | undefined {
    return this.wasRead
      ? Math.min(...this.caches().map(({ currentAt = 0 }) => currentAt))
      : undefined;
  }

  treesOf(cluster: string): ApplicationNode[] {
    return this.graph().treesOf(cluster);
  }

  /** The Applications that sync a folder, as `folderKey` names it. */
  syncing(folder: string): Application[] {
    return this.graph().syncing(folder);
  }

  named(name: string): Application[] {
    return [...this.watched.values()].flatMap(each =>
      each.applications.named(name),
    );
  }

  private caches(): (Watched['sets'] | Watched['applications'])[] {
    return [...this.watched.values()].flatMap(each => [
      each.sets,
      each.applications,
    ]);
  }

  private graph(): ApplicationGraph {
    if (!this.built) {
      const graph = new ApplicationGraph({
        application: key => {
          const [namespace, name] = key.split('/');
          return this.watched.get(namespace)?.applications.named(name)[0];
        },
        set: ({ metadata, set }) =>
          set
            ? this.watched.get(metadata.namespace)?.sets.named(set)[0]
            : undefined,
      });
      for (const { applications } of this.watched.values()) {
        applications.all().forEach(each => graph.toggle(each, true));
      }
      this.built = graph;
    }
    return this.built;
  }

  private take(before?: Application, after?: Application): void {
    if (!this.wasRead) {
      this.built = undefined;
      return;
    }
    const graph = this.graph();
    const note = (application: Application): void => {
      graph
        .clustersOf(application)
        .forEach(name => this.touched.clusters.add(name));
      if (application.trouble?.state === 'Failed') {
        application.folders?.forEach(key => this.touched.folders.add(key));
      }
    };
    if (before) {
      note(before);
      graph.toggle(before, false);
    }
    if (after) {
      graph.toggle(after, true);
      note(after);
    }
  }

  private flush(): void {
    const [clusters, folders] = Object.values(this.touched).map(names => {
      const all = [...names];
      names.clear();
      return all;
    });
    this.review();
    if (clusters.length) {
      this.emit('clusters', clusters);
    }
    if (folders.length) {
      this.emit('folders', folders);
    }
  }

  private takeSets(): void {
    const before = this.sets;
    this.sets = [...this.watched.values()]
      .flatMap(({ sets }) => sets.all())
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    const [was, is] = [before, this.sets].map(sets =>
      sets.map(set => omit(set, 'error')),
    );
    if (isEqual(was, is)) {
      this.emit('setError');
    } else {
      this.built = undefined;
      this.emit('clusters', this.wasRead ? undefined : []);
    }
    if ([...this.watched.values()].every(({ sets }) => sets.currentAt)) {
      this.emit('sets');
    }
    this.review();
  }

  private findUnread(): ArgoCdUnread | undefined {
    const problems = this.caches().map(({ problem }) => problem);
    if (!problems.length) {
      return 'not-installed';
    }
    if (
      this.caches().every(
        ({ state, problem }) => state === 'current' && !problem,
      )
    ) {
      return undefined;
    }
    // Were a later refusal taken for "not checked", a broken cluster would turn green.
    if (this.wasRead) {
      return 'unreachable';
    }
    const refusal = (['forbidden', 'not-installed'] as const).find(each =>
      problems.includes(each),
    );
    if (refusal || !problems.some(Boolean)) {
      return refusal ?? 'pending';
    }
    // An outage does not bring an Argo CD where there was none.
    return isOutage(this.unread) ? 'unreachable' : this.unread;
  }

  private review(): void {
    const before = this.unread;
    this.unread = this.findUnread();
    if (!this.unread && !this.wasRead) {
      this.wasRead = true;
      this.stopHeartbeat = startHeartbeat(this.get, () =>
        this.caches().forEach(cache => cache.interrupt()),
      );
    }
    if (this.unread !== before) {
      this.emit('clusters');
    }
  }
}
