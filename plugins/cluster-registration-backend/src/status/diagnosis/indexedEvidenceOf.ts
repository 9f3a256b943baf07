import type { JsonObject } from '@backstage/types';
import {
  type Evidence,
  type FileFault,
  type FleetEntry,
  type LiveResource,
  type Profile,
  applyDefaults,
  differingFields,
  checkFile,
  formatPlace,
  formatPlaces,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference } from 'lodash';
import type { Registry, TargetProfile } from '../../registry/Registry';
import type { ClaimIndex } from '../claims/ClaimIndex';
import { rejectionOf } from './rejectionOf';
import { waitsFor } from './waitsFor';

/** The API server fills in a default that its CRD has gained, but sends no event, so our copy lacks it. */
function newlyDefaulted(
  spec: JsonObject,
  live: LiveResource,
  { schema, status }: Profile,
): string[] {
  const desired = { spec };
  const differing = differingFields({ desired, live }, status);
  return difference(
    differing,
    differing.length
      ? differingFields({ desired, live: applyDefaults(live, schema) }, status)
      : [],
  );
}

function desiredOf(
  { merged, live }: FleetEntry,
  { target, profile }: TargetProfile,
): Evidence['desired'] {
  if (!merged || checkFile(merged) || merged.transformed?.opaque) {
    return undefined;
  }
  const { schema, status } = profile;
  // This travels to browsers, so secrets stay out of it, and out of the comparison.
  const shown = withoutSecrets(merged.manifest, profile).spec ?? {};
  const secrets = differingFields(
    { desired: { spec: shown }, live: merged.manifest },
    { ...status, exactSpec: true },
  );
  // Defaults matter only where a field that Git lacks counts as a difference.
  const spec =
    status.exactSpec && schema.properties?.spec
      ? applyDefaults(shown, schema.properties.spec)
      : shown;
  const defaulted = live ? newlyDefaulted(spec, live, profile) : [];
  const { ignoreDifferences } = target.config;
  const unknown = merged.transformed?.unknown.map(({ path }) => path) ?? [];
  return {
    spec,
    ignored: [...ignoreDifferences, ...secrets, ...unknown, ...defaulted],
  };
}

function faultOf(
  file: { path: string; fault?: FileFault } | undefined,
): Evidence['unreadable'] {
  return (
    file?.fault && {
      place: formatPlace({ path: file.path, line: file.fault.line }),
      message: file.fault.message,
    }
  );
}

/** The evidence that the indexes hold. `Diagnoses` adds what takes time or a request. */
export function indexedEvidenceOf(
  entry: FleetEntry,
  registry: Registry,
  claims: ClaimIndex,
): Evidence {
  const { ref, merged, proposals } = entry;
  const served = registry.resolve(ref);
  const { config, cluster, repository } = served.target;
  const { deniedSince } = cluster.served(ref.profile);
  const rejection = rejectionOf(entry, served);
  const health = proposals[0]?.health;
  const unreadable = faultOf(proposals[0]);
  const [hazard] = proposals.flatMap(({ number, url }) => {
    const text = repository.pulls.hazardOf(number, ref);
    return text ? `${url}: ${text}` : [];
  });
  return {
    proposed: proposals.length > 0,
    merged: Boolean(merged),
    pullRequest:
      health || unreadable || hazard
        ? {
            ...(health && {
              conflict: health.merge === 'conflict',
              behind: health.merge === 'behind',
              failingChecks: health.checks === 'failed',
              checkNames: health.failedChecks
                .map(({ name }) => name)
                .join(', '),
            }),
            unreadable,
            hazard,
          }
        : undefined,
    unreadable: faultOf(merged),
    duplicates: merged?.duplicates && formatPlaces(merged.duplicates),
    rejection,
    waitsFor: waitsFor(entry, served, registry),
    desired: rejection ? undefined : desiredOf(entry, served),
    ...(deniedSince && {
      kindMissing: true,
      kindMissingSince: new Date(deniedSince).toISOString(),
    }),
    ...claims.clashesOf(entry),
    patience: config.patience,
  };
}
