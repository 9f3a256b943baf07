import isEqual from 'lodash/isEqual';
import type { Finding } from '../findings/Finding';
import { errorAt, hasErrors, quote } from '../findings/findings';
import { formatResourceRef } from '../fleet/ResourceRef';
import type { Fleet, FleetEntry } from '../fleet/types';
import type { Manifest } from '../manifest/types';
import type { ProfileData } from '../profile/Profile';
import { buildManifest } from './buildManifest';
import { isKustomization } from './kustomization';
import type { Draft, Plan } from './types';

type PlanContext = {
  profile: ProfileData;
  fleet: Fleet;
  /** What the lookups and the dry run found. */
  worldFindings: Finding[];
  /** A user's entity reference, or `service:` and a token's subject. */
  requester: string;
};

const NAME = 'metadata.name';

function whereItIs({ merged, proposals, ref }: FleetEntry): string {
  if (merged) {
    return `it is in ${merged.path} (${merged.url})`;
  }
  if (proposals.length) {
    return `pull request ${proposals[0].url} proposes it`;
  }
  return `it runs${ref.namespace ? ` in the namespace ${ref.namespace}` : ''} without a file in Git`;
}

function refuse(draft: Draft, finding: Finding): Plan {
  return { ...draft, findings: [...draft.findings, finding], action: 'refuse' };
}

function refuseTaken(draft: Draft, by: FleetEntry): Plan {
  const message = `The name ${quote(draft.ref.name)} is already taken: ${whereItIs(by)}.`;
  // In one's own namespace it may well be the same thing, and another name would make a second.
  const ifSame = by.merged
    ? 'To change it, use the template change-cluster, clusterreg set or the tool change.'
    : by.proposals.length > 0 &&
      'Someone else opened or edited that pull request, so make any change there.';
  const hint =
    ifSame && by.ref.namespace === draft.ref.namespace
      ? `${ifSame} For a new one, choose another name.`
      : 'Choose another name.';
  return refuse(draft, errorAt(NAME, 'name-taken', message, hint));
}

function note(draft: Draft, code: string, message: string): Draft {
  const finding: Finding = { severity: 'info', code, path: NAME, message };
  return { ...draft, findings: [...draft.findings, finding] };
}

function planAgainstFleet(draft: Draft, context: PlanContext): Plan {
  const { fleet, profile, requester } = context;
  const { ref, file } = draft;
  const isSame = (other: Manifest): boolean =>
    isEqual(buildManifest(other, profile), draft.manifest);

  const entries = fleet.claimants(ref);
  const own = entries.find(
    entry => formatResourceRef(entry.ref) === formatResourceRef(ref),
  );
  if (own?.merged && isSame(own.merged.manifest)) {
    const message = `${quote(ref.name)} is already in ${own.merged.path}.`;
    return { ...note(draft, 'already-merged', message), action: 'none' };
  }
  const holder = entries.find(
    entry => entry !== own || entry.merged || entry.live,
  );
  if (holder) {
    return refuseTaken(draft, holder);
  }

  if (own?.proposals.length) {
    const [proposal] = own.proposals;
    const same = isSame(proposal.manifest);
    if (!same && proposal.requester !== requester) {
      return refuseTaken(draft, own);
    }
    const message = `Pull request ${proposal.url} already proposes ${quote(ref.name)}.${proposal.requester === requester ? ' Other values replace all of the ones in it.' : ''}`;
    const noted = note(draft, 'already-proposed', message);
    return { ...noted, action: same ? 'none' : 'update', proposal };
  }

  if (isKustomization(file.path)) {
    const message = `Kustomize would take ${file.path} for its own.`;
    return refuse(
      draft,
      errorAt(NAME, 'invalid-name', message, 'Choose another name.'),
    );
  }
  if (fleet.hasFile(ref.target, file.path)) {
    const message = `${file.path} already exists and holds something else.`;
    return refuse(
      draft,
      errorAt(NAME, 'file-exists', message, 'Choose another name.'),
    );
  }
  const notChecked = fleet.unchecked(profile.id).map((source): Finding => ({
    severity: 'warning',
    code: 'not-checked',
    path: NAME,
    message: `Not checked: whether the name is free in ${source}, which cannot be read.`,
  }));
  return {
    ...draft,
    findings: [...draft.findings, ...notChecked],
    action: 'create',
  };
}

/**
 * Decides what a request to create a resource comes to: a refusal, a new pull
 * request, a change to the requester's open one, or nothing.
 */
export function planCreate(draft: Draft, context: PlanContext): Plan {
  // Who may not make a request learns nothing of the fleet from it.
  if (
    draft.findings.some(
      ({ code, path }) =>
        code === 'not-allowed' && path.startsWith('metadata.'),
    )
  ) {
    return { ...draft, action: 'refuse' };
  }
  const plan = planAgainstFleet(draft, context);
  // The world has nothing to add to a request that is already carried out, or whose name is taken.
  const settled = plan.action === 'none' || plan.action === 'refuse';
  const findings = [
    ...plan.findings,
    ...(settled ? [] : context.worldFindings),
  ];
  return hasErrors(findings)
    ? { ...draft, findings, action: 'refuse' }
    : { ...plan, findings };
}
