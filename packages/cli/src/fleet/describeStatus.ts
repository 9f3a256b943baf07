import type {
  Diagnosis,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { describeComponents } from './describeComponents';
import type { Resource } from './readFleet';
import { oneLine } from '../output/printable';

const DOUBTS = {
  certain: undefined,
  likely: 'This is likely, not certain.',
  possible: 'This is only a guess.',
};

const FIXERS = { owner: 'For its owner:', platform: 'For the platform team:' };

function describeDiagnosis(diagnosis: Diagnosis): string {
  const { summary, certainty, message, fixer, nextStep } = diagnosis;
  return [
    summary,
    DOUBTS[certainty],
    message && `(${message})`,
    FIXERS[fixer],
    nextStep,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeSummary(summary: Summary): string {
  const { label, diagnosis, explanation, message, warnings = [] } = summary;
  return oneLine(
    [
      `${label}.`,
      ...(diagnosis ? [describeDiagnosis(diagnosis)] : [explanation, message]),
      ...warnings.map(warning => `Warning: ${describeDiagnosis(warning)}`),
    ]
      .filter(Boolean)
      .join(' '),
  );
}

/** The phase, then a line for each fact and link that is known, then the components. */
export function describeStatus(resource: Resource): string {
  const { ref, status, owner, file, pullRequest } = resource;
  const details = [
    ...(status?.facts ?? []),
    ...(resource.access ?? []).map(({ title, value }) => ({
      label: title,
      value,
    })),
    { label: 'Owner', value: owner },
    { label: 'File', value: file?.url },
    { label: 'Pull request', value: pullRequest?.url },
  ];
  return [
    `${ref.name}: ${status ? describeSummary(status) : 'Its state is not known.'}`,
    ...details
      .filter(({ value }) => value !== undefined)
      .map(({ label, value }) => oneLine(`${label}: ${value}`)),
    ...describeComponents(resource),
  ].join('\n');
}
