import { ServiceUnavailableError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  type Draft,
  type Fleet,
  type ImportItem,
  type ImportRequest,
  type LiveClusterbookCluster,
  type Manifest,
  OWNER_ANNOTATION,
  type RawCluster,
  acceptDifferences,
  admissionGrant,
  asApplied,
  catalogueOf,
  CLUSTERBOOK_CLUSTER,
  carryComments,
  convertCluster,
  draftRequest,
  fileDrift,
  infoAt,
  registrationProfile,
  runningProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { omit } from 'lodash';
import type { Caller } from '../../../auth/Caller';
import { ClaimCheck } from '../../../flows/checks/ClaimCheck';
import { DRY_RUN_TITLE } from '../../../flows/checks/dryRun';
import { runChecks } from '../../../flows/checks/runChecks';
import { planNewResource } from '../../../flows/create/planNewResource';
import type { Services } from '../../../status/Services';
import { readLiveCluster } from './liveClusters';
import { observedSets } from './observedSets';
import type { SourceFile } from './rawFilesIn';
import type { RawInventory } from './RawInventory';

export type PlannedImport = {
  item: ImportItem;
  live?: RawCluster;
  /** The one file that holds the raw resource, if the portal can edit it. */
  source?: SourceFile;
  /** The registration that is still to be proposed. */
  draft?: Draft;
};

const NOT_COMPARED = infoAt(
  '',
  'applications-unchecked',
  'Not checked: which Applications Argo CD creates or removes, as the portal sees no Argo CD that has a Secret of this cluster’s own.',
);

/** The registration may take the place of the raw file. */
function withoutFile(fleet: Fleet, source: SourceFile | undefined): Fleet {
  return {
    claimants: ref => fleet.claimants(ref),
    unchecked: profile => fleet.unchecked(profile),
    hasFile: (target, path) =>
      path !== source?.path && fleet.hasFile(target, path),
  };
}

function builtSpec(
  { path, manifest }: SourceFile,
  { target }: RawInventory,
): JsonObject {
  const builds = target.repository.tools.kustomizations.build(path, manifest);
  return asApplied(manifest as Manifest, builds, false).manifest.spec ?? {};
}

/** Converts the live resource, and puts the result through all that a new registration goes through. */
export async function planImport(
  name: string,
  request: ImportRequest,
  caller: Caller,
  inventory: RawInventory,
  services: Services<'registry' | 'claims' | 'entities'>,
): Promise<PlannedImport> {
  const { fleet, target } = inventory;
  const profile = runningProfile(
    services.registry.resolve({
      target: target.config.id,
      profile: registrationProfile.id,
    }).profile,
  );
  const live = await readLiveCluster(target.sources, name);
  const { files, refusals, handOver, registration } = inventory.stateOf(
    name,
    live,
  );
  if (!live || !handOver) {
    return { item: { name, findings: refusals } };
  }
  const source = files.length === 1 && files[0].editable ? files[0] : undefined;
  if (registration) {
    const { ref } = registration;
    const entityRef = services.entities.refOf(ref);
    const item = { name, ref, entityRef, handOver, findings: [] };
    return { item, live, source };
  }

  const related = target.cluster.related(profile.id);
  if (!related) {
    throw new ServiceUnavailableError(
      'The EnvironmentConfigs cannot be read, so no conversion can be proven. Try again later.',
    );
  }
  const { owner, namespace, secrets, accept = [] } = request;
  const sets = observedSets(live as LiveClusterbookCluster, target);
  const { manifest, findings, validation } = convertCluster(live, {
    profile,
    namespace,
    related,
    secrets,
    sets,
  });
  if (!manifest) {
    return { item: { name, findings: [...findings, ...validation] } };
  }
  const { labels, annotations } = manifest.metadata;
  const draft = draftRequest(
    {
      name,
      owner,
      namespace,
      labels,
      annotations: omit(annotations, [OWNER_ANNOTATION]),
      spec: manifest.spec,
    },
    {
      profile,
      related,
      target: caller.viewForImport(target.config),
      running: true,
    },
  );
  if (source) {
    const raw = { kind: CLUSTERBOOK_CLUSTER.kind, name };
    draft.file.content = carryComments(
      inventory.commentsIn(source.text),
      raw,
      draft.file.content,
    );
  }
  const report = await new ClaimCheck(services.claims, caller).check(
    draft,
    await runChecks(draft, profile, target),
  );
  const plan = planNewResource(
    draft,
    report.findings.filter(({ code }) => code !== 'picks-up'),
    { target, profile, caller },
    withoutFile(fleet, source),
  );
  const drift = source
    ? fileDrift(
        source.path,
        builtSpec(source, inventory),
        live.spec ?? {},
        catalogueOf(profile),
      )
    : [];
  const item: ImportItem = {
    name,
    ref: draft.ref,
    entityRef: services.entities.refOf(draft.ref),
    handOver,
    file: draft.file,
    rawSpec: live.spec,
    findings: [
      ...acceptDifferences(name, [...drift, ...findings], accept),
      ...(sets ? [] : [NOT_COMPARED]),
      ...plan.findings,
      ...(report.passed.includes(DRY_RUN_TITLE)
        ? []
        : admissionGrant(draft.manifest, profile, { related })),
    ],
  };
  return { item, live, source, draft };
}
