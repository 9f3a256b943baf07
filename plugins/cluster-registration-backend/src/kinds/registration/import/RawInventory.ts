import {
  type Finding,
  type FleetEntry,
  type HandOver,
  type RawCluster,
  REGISTRATION_OWNER_ANNOTATION,
  checkFile,
  checkImportable,
  errorAt,
  handOverOf,
  registrationProfile,
  readComments,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import type { FleetIndex } from '../../../fleet/FleetIndex';
import { withoutPrefix } from '../../../git/branchNames';
import type { Target } from '../../../registry/Target';
import { RawFiles } from './RawFiles';
import type { SourceFile } from './rawFilesIn';

export const BRANCH_PREFIX = 'import/';

export type ReadInventory = (target: Target) => Promise<RawInventory>;

/** Where one cluster stands. Without a hand-over, the refusals say why. */
export type ImportState = {
  files: SourceFile[];
  refusals: Finding[];
  handOver?: HandOver;
  registration?: FleetEntry;
};

export function adopts({ merged, proposals, live }: FleetEntry): boolean {
  return (
    (merged?.manifest ?? proposals[0]?.manifest ?? live)?.spec?.adopt === true
  );
}

function refusedAs(code: string, message: string, hint: string): Finding[] {
  return [errorAt('metadata.name', code, message, hint)];
}

async function pullRequestsByPath({
  config,
  repository: { host, pullList },
}: Target): Promise<Map<string, string>> {
  const pulls = (await pullList.read()).filter(
    ({ branch, fromFork }) =>
      !fromFork && withoutPrefix(config, branch).startsWith(BRANCH_PREFIX),
  );
  const touched = await Promise.all(
    pulls.map(async pull =>
      (await host.pullRequests.changedPaths(pull)).map(
        path => [path, pull.url] as const,
      ),
    ),
  );
  // Of duplicates, the lowest number counts.
  return new Map(touched.flat().reverse());
}

/** What Git says of a target's raw resources at one moment. */
export class RawInventory {
  readonly commentsIn: typeof readComments = memoize(readComments);

  /** Makes a function that takes a target's inventory. It keeps the files between calls. */
  static reader(fleet: FleetIndex): ReadInventory {
    const rawFilesOf = memoize((target: Target) => new RawFiles(target));
    return async target => {
      const files = await rawFilesOf(target).byName();
      const pullRequests = files.size
        ? await pullRequestsByPath(target)
        : new Map();
      return new RawInventory(fleet, target, files, pullRequests);
    };
  }

  private constructor(
    readonly fleet: FleetIndex,
    readonly target: Target,
    private readonly files: Map<string, SourceFile[]>,
    private readonly pullRequests: Map<string, string>,
  ) {}

  namesInGit(): string[] {
    // What cannot be read may be anything, and counts only against a cluster that runs.
    return [...this.files]
      .filter(([, files]) => files.some(({ fault }) => !fault))
      .map(([name]) => name);
  }

  stateOf(name: string, live: RawCluster | undefined): ImportState {
    const claimants = this.fleet.claimants({
      target: this.target.config.id,
      profile: registrationProfile.id,
      name,
    });
    // A link has the name of its path, though it may be a registration's file.
    const files = (this.files.get(name) ?? []).filter(
      ({ path, fault }) =>
        !fault ||
        !claimants.some(
          ({ ref, merged }) => merged?.path === path && this.fleet.get(ref),
        ),
    );
    if (!live) {
      const refusals = refusedAs(
        'not-in-cluster',
        `The operator’s cluster has no ClusterbookCluster named ${JSON.stringify(name)}.`,
        files.length
          ? `Wait until ${files[0].path} is applied.`
          : 'Check the name. A new cluster is registered, not imported.',
      );
      return { files, refusals };
    }
    const owner = live.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
    const profile = registrationProfile.id;
    const registration = claimants.find(
      entry =>
        entry.ref.profile === profile &&
        (owner ? owner === `${entry.ref.namespace}/${name}` : adopts(entry)),
    );
    const refusals =
      claimants.length > 0 && !registration
        ? refusedAs(
            'name-taken',
            'A resource of the portal has this name too, and does not adopt the cluster.',
            'Remove that resource, or close its pull request.',
          )
        : checkImportable(live);
    const problems = [registration?.merged, ...files].flatMap(
      file => (file && checkFile(file)) ?? [],
    );
    if (problems.length > 0) {
      return { files, refusals: problems, registration };
    }
    if (refusals.length > 0) {
      return { files, refusals, registration };
    }
    const pullRequestUrl = files
      .map(({ path }) => this.pullRequests.get(path))
      .find(Boolean);
    const handOver = handOverOf({ live, files, registration, pullRequestUrl });
    return { files, refusals, handOver, registration };
  }
}
