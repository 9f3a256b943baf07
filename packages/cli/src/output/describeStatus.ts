import type { Summary } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Resource } from '../portal/readFleet';
import { oneLine } from './printable';

export function describeSummary(summary: Summary): string {
  const { phase, diagnosis, label, explanation, nextStep } = summary;
  // While all goes well, the resource's own message only repeats the diagnosis.
  const message =
    phase === 'Provisioning' && diagnosis ? undefined : summary.message;
  return oneLine(
    [`${label}.`, explanation, message, nextStep].filter(Boolean).join(' '),
  );
}

/** The phase, then a line for each fact and link that is known. */
export function describeStatus(resource: Resource): string {
  const { ref, status, owner, file, pullRequest } = resource;
  const details = [
    ...(status?.facts ?? []),
    { label: 'Owner', value: owner },
    { label: 'File', value: file?.url },
    { label: 'Pull request', value: pullRequest?.url },
  ];
  return [
    `${ref.name}: ${status ? describeSummary(status) : 'Its state is not known.'}`,
    ...details
      .filter(({ value }) => value !== undefined)
      .map(({ label, value }) => oneLine(`${label}: ${value}`)),
  ].join('\n');
}
