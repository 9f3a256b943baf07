import {
  type FleetEntry,
  type LiveResource,
  type MergedFile,
  type ResourceRef,
  filePathOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy } from 'lodash';
import { nameKey } from '../nameKey';
import type { BaseBranch } from './BaseBranch';
import type { FoundManifest } from './files/manifestsIn';
import type { RepositoryContext } from './files/RepositoryContext';

type Placed = FoundManifest & { path: string };

/** Says which file of the base branch is a resource's, also where that is there twice or cannot be read. */
export class MergedFiles {
  constructor(
    private readonly context: RepositoryContext,
    private readonly base: BaseBranch,
  ) {}

  /** One for each namespace that has this name. */
  named(key: string): FleetEntry[] {
    return Object.values(
      groupBy(this.base.named(key), ({ ref }) => `/${ref.namespace}`),
    ).flatMap(places => {
      const merged = this.mergedFrom(places);
      return merged ? { ref: places[0].ref, merged, proposals: [] } : [];
    });
  }

  /** Entries for the unreadable files that have this name by their path alone. They keep the name taken. */
  presumed(key: string): FleetEntry[] {
    return this.base
      .named(key)
      .filter(
        ({ inferredFrom, path }) =>
          inferredFrom === 'path' && this.base.unreadable.has(path),
      )
      .map(found => ({
        ref: found.ref,
        merged: this.fileOf(found),
        proposals: [],
      }));
  }

  /** For a live resource that no file names: what stands in the place of its file, and cannot be read as one. */
  presumedFile(ref: ResourceRef, live: LiveResource): MergedFile | undefined {
    const atPath = this.base
      .named(nameKey(ref))
      .find(
        ({ inferredFrom, ref: { namespace = ref.namespace } }) =>
          inferredFrom === 'path' && namespace === ref.namespace,
      );
    if (atPath || this.base.unreadable.size === 0) {
      return atPath && this.fileOf(atPath);
    }
    const { target, profiles } = this.context;
    const profile = profiles.find(({ id }) => id === ref.profile);
    const folders = filePathOf(
      ref,
      target.pathTemplate,
      profile ?? {},
      live,
    ).split('/');
    const hidden = folders
      .map((_, depth) =>
        this.base.unreadable.get(folders.slice(0, depth).join('/')),
      )
      .find(Boolean);
    const { apiVersion, kind } = live;
    const metadata = { name: ref.name, namespace: ref.namespace };
    return (
      hidden &&
      this.fileOf({ ...hidden, ref, manifest: { apiVersion, kind, metadata } })
    );
  }

  private fileOf({ path, manifest, fault, transformed }: Placed): MergedFile {
    const { target, host } = this.context;
    return {
      path,
      manifest,
      url: host.repository.pageUrl('view', target.branch, path),
      editUrl: host.repository.pageUrl('edit', target.branch, path),
      ...(fault && { fault }),
      ...(transformed && { transformed }),
    };
  }

  /** @param places - all that the base branch has on one resource */
  private mergedFrom(places: Placed[]): MergedFile | undefined {
    const named = places.filter(({ inferredFrom }) => !inferredFrom);
    const first =
      named.find(({ fault }) => !fault) ??
      named[0] ??
      places.find(({ inferredFrom }) => inferredFrom === 'history');
    if (named.length < 2) {
      return first && this.fileOf(first);
    }
    const duplicates = named.map(each => ({
      path: each.path,
      url: this.fileOf(each).url,
      line: each.line,
    }));
    return { ...this.fileOf(first), duplicates };
  }
}
