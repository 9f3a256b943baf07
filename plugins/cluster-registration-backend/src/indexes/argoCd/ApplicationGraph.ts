import {
  type ApplicationSet,
  clusterFinderOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setOrDelete } from '../../setOrDelete';
import { type Application, keyOf } from './Application';

/** One of a cluster's Applications. */
export type ApplicationNode = {
  /** As `namespace/name`. */
  key: string;
  /** Absent if only its parent names it. */
  application?: Application;
  set?: ApplicationSet;
  /** Whether it deploys to the cluster itself, as a parent on Argo CD's own does not. */
  onCluster?: boolean;
  /** Whether it deploys to another cluster, which may be another team's. */
  elsewhere?: boolean;
  children: ApplicationNode[];
};

type Lookups = {
  application(key: string): Application | undefined;
  set(application: Application): ApplicationSet | undefined;
};

const SERVER = /^{{\s*\.?server\s*}}$/;

class SetMap<T> extends Map<string, Set<T>> {
  toggle(key: string, item: T, present: boolean): void {
    const items = this.get(key) ?? new Set();
    if (present) {
      this.set(key, items.add(item));
    } else if (items.delete(item) && !items.size) {
      this.delete(key);
    }
  }
}

/**
 * Tells which Applications are a cluster's, without knowing the cluster's address.
 * What is in doubt is left to no cluster, as it may be another team's.
 */
export class ApplicationGraph {
  private readonly byCluster = new SetMap<Application>();
  private readonly byServer = new SetMap<Application>();
  /** The part of `byServer` that a set deploys to `{{server}}`. */
  private readonly vouching = new SetMap<Application>();
  private readonly byFolder = new SetMap<Application>();
  private readonly parents = new Map<string, Application[]>();
  private readonly finders = new WeakMap<
    ApplicationSet,
    ReturnType<typeof clusterFinderOf>
  >();

  constructor(private readonly lookups: Lookups) {}

  /** The sets must be the same for an Application's removal as they were for its addition. */
  toggle(application: Application, present: boolean): void {
    const { server, children = [], folders = [] } = application;
    const cluster = this.madeFor(application) ?? application.cluster;
    if (cluster) {
      this.byCluster.toggle(cluster, application, present);
    }
    // A set that names one server for all says nothing of whose it is.
    if (server && (!cluster || this.tellsServer(application))) {
      this.byServer.toggle(server, application, present);
      if (cluster) {
        this.vouching.toggle(server, application, present);
      }
    }
    folders.forEach(key => this.byFolder.toggle(key, application, present));
    for (const key of children) {
      const others =
        this.parents.get(key)?.filter(each => each !== application) ?? [];
      setOrDelete(
        this.parents,
        key,
        others.concat(present ? [application] : []),
      );
    }
  }

  syncing(folder: string): Application[] {
    return [...(this.byFolder.get(folder) ?? [])];
  }

  /** The clusters whose trees may have it. */
  clustersOf(application: Application): string[] {
    return this.lineOf(application).flatMap(
      each => this.directOwnerOf(each) ?? [],
    );
  }

  /**
   * Those that have no parent here, each with its descendants.
   *
   * @param vouchedOnly - whether to go by no server that only a parent suggests
   */
  treesOf(cluster: string, vouchedOnly = false): ApplicationNode[] {
    const owners = new Map<string, string | undefined>();
    const ownerOf = (server: string): string | undefined => {
      if (!owners.has(server)) {
        owners.set(server, this.ownerOfServer(server, vouchedOnly));
      }
      return owners.get(server);
    };
    const nodes = new Map<Application, ApplicationNode>();
    const tops = new Set<ApplicationNode>();
    const servers = new Set<string>();

    const visit = (application: Application): ApplicationNode => {
      const { server } = application;
      const serverOwner = server && ownerOf(server);
      const node: ApplicationNode = {
        key: keyOf(application),
        application,
        set: this.lookups.set(application),
        onCluster:
          application.cluster === cluster ||
          serverOwner === cluster ||
          Boolean(server && this.tellsServer(application)),
        elsewhere:
          (application.cluster ?? serverOwner ?? cluster) !== cluster &&
          !this.isBesideParent(application),
        children: [],
      };
      nodes.set(application, node);
      if (server && serverOwner === cluster) {
        servers.add(server);
      }
      for (const key of application.children ?? []) {
        const child = this.lookups.application(key);
        const known = child && nodes.get(child);
        if (!child) {
          node.children.push({ key, children: [] });
        } else if (
          this.parentOf(child) === application &&
          !this.madeFor(child) &&
          (!known || tops.delete(known))
        ) {
          node.children.push(known ?? visit(child));
        }
      }
      return node;
    };
    const visitAll = (applications: Iterable<Application> = []): void => {
      for (const each of applications) {
        const follows = this.madeFor(each) || this.isBesideParent(each);
        const owner = (follows && this.rootOf(each)?.cluster) || cluster;
        if (owner === cluster && !nodes.has(each)) {
          tops.add(visit(each));
        }
      }
    };
    visitAll(this.byCluster.get(cluster));
    // A cluster has one address, so a child deploys to another cluster, such as a central one.
    if (servers.size > 1 && !vouchedOnly) {
      return this.treesOf(cluster, true);
    }
    servers.forEach(server => visitAll(this.byServer.get(server)));
    return [...tops].sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** The cluster for which a set generated it. */
  private madeFor(application: Application): string | undefined {
    const set = this.lookups.set(application);
    if (set && !this.finders.has(set)) {
      this.finders.set(set, clusterFinderOf(set));
    }
    const { cluster, project, metadata } = application;
    return (
      set && this.finders.get(set)?.({ cluster, project, name: metadata.name })
    );
  }

  private tellsServer(application: Application): boolean {
    return SERVER.test(this.lookups.set(application)?.template.server ?? '');
  }

  private directOwnerOf(application: Application): string | undefined {
    const { cluster, server } = application;
    return (
      this.madeFor(application) ??
      cluster ??
      (server && this.ownerOfServer(server))
    );
  }

  private parentOf(application: Application): Application | undefined {
    const { trackedBy } = application;
    return this.parents
      .get(keyOf(application))
      ?.find(({ metadata }) => !trackedBy || trackedBy === metadata.name);
  }

  /** It and its ancestors. An Application may manage itself. */
  private lineOf(application: Application): Application[] {
    const line = [application];
    for (
      let next = this.parentOf(application);
      next && !line.includes(next);
      next = this.parentOf(next)
    ) {
      line.push(next);
    }
    return line;
  }

  /** The nearest of its line that a set made for a cluster. */
  private rootOf(
    application: Application,
  ): { cluster: string; root: Application } | undefined {
    for (const root of this.lineOf(application)) {
      const cluster = this.madeFor(root);
      if (cluster) {
        return { cluster, root };
      }
    }
    return undefined;
  }

  /** Such a child, as on a management cluster, is its parent's and not its destination's. */
  private isBesideParent(application: Application): boolean {
    const parent = this.parentOf(application);
    return (
      parent !== undefined &&
      parent.cluster === application.cluster &&
      parent.server === application.server
    );
  }

  /** From the sets that deploy to `{{server}}`, or else from the parents that pass it on, if they agree. */
  private ownerOfServer(
    server: string,
    vouchedOnly = false,
  ): string | undefined {
    const vouching = this.vouching.get(server);
    const witnesses =
      vouching ?? (vouchedOnly ? [] : this.byServer.get(server));
    const owners = new Set<string>();
    let isPassedOn = false;
    for (const each of witnesses ?? []) {
      const { cluster, root } = this.rootOf(each) ?? {};
      // The whole fleet may deploy to one server, so the search ends at the second cluster.
      if (cluster && owners.add(cluster).size > 1) {
        return undefined;
      }
      isPassedOn ||= Boolean(
        root && root.server !== server && this.lookups.set(root)?.readsServer,
      );
    }
    return vouching || isPassedOn ? [...owners][0] : undefined;
  }
}
