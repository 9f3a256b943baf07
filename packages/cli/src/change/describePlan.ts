import {
  type ChangePlan,
  OUTCOME_WORDS,
  type PlannedChange,
  countOutcomes,
  describeImpact,
  formatChange,
  formatErrors,
  formatFinding,
  gather,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describeFinding } from '../output/describeFinding';
import { oneLine } from '../output/printable';
import { table } from '../output/table';

function detailOf(item: PlannedChange): string {
  if (item.outcome === 'refused') {
    return formatErrors(item.findings);
  }
  return (
    item.pullRequest?.url ??
    item.rollout?.text ??
    item.changes.map(formatChange).join(', ')
  );
}

function changesNowOrLater({ outcome }: PlannedChange): boolean {
  return outcome === 'changed' || outcome === 'later';
}

/** A row for each selected resource, and what Argo CD will do about those that were checked and change. */
export function describeItems({ items }: ChangePlan): string[] {
  const rows = items.map(item => [
    item.ref.name,
    OUTCOME_WORDS[item.outcome],
    detailOf(item),
  ]);
  return [
    ...(rows.length ? [table(rows)] : []),
    ...(rows.length > 1 ? [`${countOutcomes(items)}.`] : []),
    ...describeImpact(items.filter(changesNowOrLater)).map(({ text }) => text),
  ];
}

/** What the change does, and what deserves a look. A real run gets these from the action. */
export function describeNotes({ items, findings }: ChangePlan): string[] {
  const notes = gather(items, item => [
    ...(changesNowOrLater(item) ? item.consequences : []).map(
      ({ severity, message, command = '' }) => [
        severity,
        `${message} ${command}`.trim(),
      ],
    ),
    ...item.findings
      .filter(({ severity }) => severity === 'warning')
      .map(finding => [finding.severity, formatFinding(finding)]),
  ]);
  return [
    ...notes.map(({ value: [severity, text], names }) =>
      oneLine(`${severity}: ${someNames(names)}: ${text}`),
    ),
    ...findings
      .filter(({ severity }) => severity === 'warning')
      .map(describeFinding),
  ];
}
