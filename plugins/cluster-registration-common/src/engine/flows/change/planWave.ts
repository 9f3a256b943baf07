import sortBy from 'lodash/sortBy';
import type { Finding } from '../../findings/Finding';
import { errorAt, formatFinding, warningAt } from '../../findings/findings';
import { someNames } from '../../findings/someNames';
import type { ChangeRequest } from '../../generated/requests';
import { gather } from './describeChanges';
import type { PlannedChange } from './types';

/** The fleet index reads no more files of one pull request. */
export const MAX_WAVE_SIZE = 1000;

/** The code of the warning that a pull request for this very change has not been read yet. */
export const UNREAD_PULL_REQUEST = 'pull-request-unread';

const MAX_REASONS = 20;

/** What the next wave waits for. What will not pass by itself comes first. */
function checkEarlier(items: PlannedChange[]): Finding[] {
  const reasons = gather(items, ({ pullRequest, rollout }) => [
    ...(pullRequest
      ? [{ state: 'waiting', text: `${pullRequest.url} is not merged yet.` }]
      : []),
    ...(rollout && rollout.state !== 'ready' ? [rollout] : []),
  ]);
  return sortBy(reasons, ({ value }) => value.state !== 'blocked')
    .slice(0, MAX_REASONS)
    .map(({ value: { state, text }, names }) =>
      warningAt(
        '',
        'wave-waits',
        `The next wave waits for ${someNames(names)}: ${text}`,
        state === 'blocked'
          ? 'Mend that, or leave it out of the selection.'
          : undefined,
      ),
    );
}

function checkRefused(
  items: PlannedChange[],
  { skipRefused }: ChangeRequest,
): Finding[] {
  const refused = items.filter(({ outcome }) => outcome === 'refused');
  const reasons = gather(refused, ({ findings }) =>
    findings.filter(({ severity }) => severity === 'error'),
  );
  if (refused.length === 0 || items.length === 1) {
    return reasons.map(({ value }) => value);
  }
  const skips = skipRefused && refused.length < items.length;
  const count = `${refused.length} of ${items.length} cannot be changed`;
  const findings = [
    ...reasons
      .slice(0, MAX_REASONS)
      .map(({ value, names }) =>
        errorAt('', value.code, `${someNames(names)}: ${formatFinding(value)}`),
      ),
    errorAt(
      '',
      'some-refused',
      skips ? `${count}, and are left out.` : `${count}, so none is.`,
      skips || refused.length === items.length
        ? undefined
        : 'Select fewer, or choose to skip the refused ones.',
    ),
  ];
  return skips
    ? findings.map(finding => ({ ...finding, severity: 'warning' }))
    : findings;
}

function checkConfirmed(
  wave: PlannedChange[],
  { confirm }: ChangeRequest,
): Finding[] {
  return gather(confirm ? [] : wave, ({ consequences }) =>
    consequences.filter(({ severity }) => severity === 'destructive'),
  )
    .slice(0, MAX_REASONS)
    .map(({ value: { path, message }, names }) =>
      errorAt(
        path,
        'unconfirmed',
        message,
        `Confirm this for ${someNames(names)} to go ahead.`,
      ),
    );
}

/**
 * Decides which resources a request changes now, and whether it may go ahead.
 * A wave is the next few that still differ. It waits until all that have the
 * change are ready with it, so where a rollout stands is never stored.
 */
export function planWave(
  planned: PlannedChange[],
  request: ChangeRequest,
): { items: PlannedChange[]; findings: Finding[] } {
  const { waveSize, checkLater } = request;
  const pending = planned.filter(({ outcome }) => outcome === 'changed');
  const waitsFor = waveSize && pending.length ? checkEarlier(planned) : [];
  const wave = pending.slice(0, waitsFor.length ? 0 : waveSize);
  const later = new Set(pending.slice(wave.length));

  const findings = [
    ...checkRefused(planned, request),
    ...checkConfirmed(checkLater ? pending : wave, request),
    ...waitsFor,
  ];
  if (wave.length > MAX_WAVE_SIZE) {
    findings.push(
      errorAt(
        '',
        'too-many',
        `${wave.length} are too many to change at once.`,
        `Use waves of up to ${MAX_WAVE_SIZE}.`,
      ),
    );
  }
  return {
    items: planned.map(item =>
      later.has(item) ? { ...item, outcome: 'later' } : item,
    ),
    findings,
  };
}
