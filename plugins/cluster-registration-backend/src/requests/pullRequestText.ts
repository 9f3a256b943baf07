import {
  DESCRIPTION_ANNOTATION,
  type Draft,
  type Finding,
  OWNER_ANNOTATION,
  type Prerequisite,
  type Profile,
  formatFinding,
  isWithin,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { PullRequestText } from '../git/GitHost';

const MAX_INLINE_LENGTH = 1000;

function backticksAround(text: string, atLeast: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(Math.max(atLeast, ...runs.map(run => run.length + 1)));
}

/** In a one-line code span no host sees mentions, closing keywords, markup or quick actions. */
function code(value: string): string {
  const line = value.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const text =
    line.length > MAX_INLINE_LENGTH
      ? `${line.slice(0, MAX_INLINE_LENGTH)}…`
      : line;
  const ticks = backticksAround(text, 1);
  const padding = text === '' || text.includes('`') ? ' ' : '';
  return ticks + padding + text + padding + ticks;
}

function section(
  title: string,
  blocks: string[],
  separator: string = '\n',
): string[] {
  return blocks.length ? [`### ${title}`, blocks.join(separator)] : [];
}

function prerequisiteText({ title, text, command }: Prerequisite): string {
  const fence = backticksAround(command ?? '', 3);
  return `**${title}.** ${text}${command ? `\n\n${fence}sh\n${command}\n${fence}` : ''}`;
}

/** The checks that every request passes, less those that could not be finished. */
function passedByAll(findings: Finding[]): string[] {
  const finished = (path: string): boolean =>
    !findings.some(
      finding => finding.code === 'not-checked' && isWithin(finding.path, path),
    );
  return [
    ...(finished('spec') ? ['it fits the schema and its rules'] : []),
    'the team may use the namespace, Secrets and labels',
    ...(finished('metadata.name')
      ? ['no file or open pull request has the name']
      : []),
  ];
}

/** Findings quote users' text, so they stand in code spans. */
function checkLines(findings: Finding[], passed: string[]): string[] {
  const notes = findings
    .filter(finding => finding.code !== 'already-proposed')
    .map(finding => {
      const needsAttention =
        finding.severity === 'warning' || finding.code === 'not-checked';
      return `- ${needsAttention ? '⚠️' : 'ℹ️'} ${code(formatFinding(finding))}`;
    });
  return [
    ...notes,
    ...[...passedByAll(findings), ...passed].map(
      title => `- ✅ ${title[0].toUpperCase()}${title.slice(1)}`,
    ),
  ];
}

/** The title holds only the name, which is checked, since titles end up in commits. */
export function pullRequestText(
  {
    ref,
    manifest,
    description,
    findings,
    passed,
  }: Draft & { passed: string[] },
  profile: Profile,
  requester: string,
): PullRequestText {
  const { annotations = {} } = manifest.metadata;
  const {
    features = [],
    settings = [],
    prerequisites = [],
  } = description ?? {};
  const place = ref.namespace
    ? `, in the namespace ${code(ref.namespace)}`
    : '';
  const purpose = annotations[DESCRIPTION_ANNOTATION];
  const blocks = [
    `${code(requester)} asks for the ${profile.noun} ${code(ref.name)}, owned by ${code(annotations[OWNER_ANNOTATION])}${place}.`,
    ...(purpose ? [`Description: ${code(purpose)}`] : []),
    ...section(
      'What gets installed',
      features.map(({ group, items }) => `- **${group}:** ${items.join(', ')}`),
    ),
    ...section(
      'Settings',
      settings.map(
        ({ label, value, source }) => `- ${label}: ${code(value)} (${source})`,
      ),
    ),
    ...section(
      'Needed outside this pull request',
      prerequisites.map(prerequisiteText),
      '\n\n',
    ),
    ...section('Checks', checkLines(findings, passed)),
  ];
  return {
    title: `Add ${profile.noun} ${ref.name}`,
    body: `${blocks.join('\n\n')}\n`,
  };
}
