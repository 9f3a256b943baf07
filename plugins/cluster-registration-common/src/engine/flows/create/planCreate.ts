import isEqual from 'lodash/isEqual';
import sortBy from 'lodash/sortBy';
import type { Finding } from '../../findings/Finding';
import {
  errorAt,
  hasErrors,
  infoAt,
  quote,
  warningAt,
} from '../../findings/findings';
import { checkFile } from '../../fleet/checkFile';
import { isPartOfAnother } from '../../fleet/isPartOfAnother';
import { formatResourceRef } from '../../fleet/ResourceRef';
import type { Fleet, FleetEntry } from '../../fleet/types';
import { isKustomization } from '../../kustomize/kustomization';
import type { Manifest } from '../../manifest/types';
import type { ProfileData } from '../../profile/Profile';
import { sourceOf } from '../../transformed/asApplied';
import { buildManifest } from './buildManifest';
import type { Draft, Plan } from './types';

type PlanContext = {
  profile: ProfileData;
  fleet: Fleet;
  /** What the lookups and the dry run found. */
  lookupFindings: Finding[];
  /** A user's entity reference, or `service:` and a token's subject. */
  requester: string;
};

const NAME = 'metadata.name';

/** @param certain - whether every repository has been read */
function whereItIs(entry: FleetEntry, certain: boolean): string {
  const { merged, proposals, ref } = entry;
  if (merged) {
    const unreadable = merged.fault ? ', which cannot be read' : '';
    return `it is in ${merged.path} (${merged.url})${unreadable}`;
  }
  if (proposals.length) {
    return `pull request ${proposals[0].url} proposes it`;
  }
  const runs = `it runs${ref.namespace ? ` in the namespace ${ref.namespace}` : ''}`;
  if (isPartOfAnother(entry)) {
    return `${runs} as ${entry.unserved ? 'something else' : 'a part of another resource'}`;
  }
  return certain ? `${runs} without a file in Git` : runs;
}

function withFindings(draft: Draft, ...findings: Finding[]): Draft {
  return { ...draft, findings: [...draft.findings, ...findings] };
}

function refuseName(
  draft: Draft,
  code: string,
  message: string,
  hint = 'Choose another name.',
): Plan {
  const finding = errorAt(NAME, code, message, hint);
  return { ...withFindings(draft, finding), action: 'refuse' };
}

function adviceIfSame({ merged, proposals }: FleetEntry): string | false {
  if (merged) {
    const problem = checkFile(merged);
    return problem
      ? `${problem.message} ${problem.hint}`
      : 'To change it, use the template change-cluster, clusterreg set or the tool change.';
  }
  return (
    proposals.length > 0 &&
    'Someone else opened or edited that pull request, so make any change there.'
  );
}

function refuseTaken(draft: Draft, by: FleetEntry, fleet: Fleet): Plan {
  const where = whereItIs(by, fleet.unchecked(by.ref.profile).length === 0);
  const message = `The name ${quote(draft.ref.name)} is already taken: ${where}.`;
  // In one's own namespace it may well be the same thing, and another name would make a second.
  const ifSame = adviceIfSame(by);
  const hint =
    ifSame && by.ref.namespace === draft.ref.namespace
      ? `${ifSame} For a new one, choose another name.`
      : undefined;
  return refuseName(draft, 'name-taken', message, hint);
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
  if (own?.merged && !checkFile(own.merged) && isSame(sourceOf(own.merged))) {
    const message = `${quote(ref.name)} is already in ${own.merged.path}.`;
    const note = infoAt(NAME, 'already-merged', message);
    return { ...withFindings(draft, note), action: 'none' };
  }
  // What a controller made for a resource bears its name, but only the resource has the file.
  const [holder] = sortBy(
    entries.filter(entry => entry !== own || entry.merged || entry.live),
    [({ merged }) => !merged, isPartOfAnother],
  );
  if (holder) {
    return refuseTaken(draft, holder, fleet);
  }

  if (own?.proposals.length) {
    const [proposal] = own.proposals;
    const same = !proposal.fault && isSame(sourceOf(proposal));
    if (!same && proposal.requester !== requester) {
      return refuseTaken(draft, own, fleet);
    }
    const message = `Pull request ${proposal.url} already proposes ${quote(ref.name)}.${proposal.requester === requester ? ' Other values replace all of the ones in it.' : ''}`;
    const noted = withFindings(
      draft,
      infoAt(NAME, 'already-proposed', message),
    );
    return { ...noted, action: same ? 'none' : 'update', proposal };
  }

  if (isKustomization(file.path)) {
    const message = `Kustomize would take ${file.path} for its own.`;
    return refuseName(draft, 'invalid-name', message);
  }
  if (fleet.hasFile(ref.target, file.path)) {
    const message = `${file.path} already exists and holds something else.`;
    return refuseName(draft, 'file-exists', message);
  }
  const notChecked = fleet
    .unchecked(profile.id)
    .map(source =>
      warningAt(
        NAME,
        'not-checked',
        `Not checked: whether the name is free in ${source}, which cannot be read.`,
      ),
    );
  return { ...withFindings(draft, ...notChecked), action: 'create' };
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
  // The lookups add nothing to a request that is already carried out, or whose name is taken.
  const settled = plan.action === 'none' || plan.action === 'refuse';
  const findings = [
    ...plan.findings,
    ...(settled ? [] : context.lookupFindings),
  ];
  return hasErrors(findings)
    ? { ...draft, findings, action: 'refuse' }
    : { ...plan, findings };
}
