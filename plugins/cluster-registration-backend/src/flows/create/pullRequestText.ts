import {
  type Draft,
  type Finding,
  type Prerequisite,
  type Profile,
  DESCRIPTION_ANNOTATION,
  OWNER_ANNOTATION,
  describeImpact,
  isWithin,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { omit } from 'lodash';
import {
  code,
  codeBlock,
  findingLine,
  passedLine,
  prose,
  section,
} from '../../pullRequests/markdown';

// GitHub takes 65,536 characters.
const MAX_IMPACT_LINES = 100;

function prerequisiteText({ title, text, command }: Prerequisite): string {
  return `**${title}.** ${text}${command ? `\n\n${codeBlock(command, 'sh')}` : ''}`;
}

function entryLines(entries: Record<string, string>): string[] {
  return Object.entries(entries).map(
    ([key, value]) => `- ${code(key)}: ${code(value)}`,
  );
}

/** The checks that every request passes, less those that could not be finished. */
function passedByAll(findings: Finding[]): string[] {
  const finished = (path: string): boolean =>
    !findings.some(
      finding => finding.code === 'not-checked' && isWithin(finding.path, path),
    );
  return [
    ...(finished('spec') ? ['it fits the schema and its rules'] : []),
    ...(finished('spec.environmentConfig')
      ? ['the team may use the namespace, Secrets and labels']
      : []),
    ...(finished('metadata.name')
      ? ['no file or open pull request has the name']
      : []),
  ];
}

/** The title holds only the name, which is checked, since titles end up in commits. */
export function pullRequestText(
  {
    ref,
    manifest,
    description,
    findings,
    impact,
    passed,
  }: Draft & { passed: string[] },
  profile: Profile,
  requester: string,
): PullRequestText {
  const { labels = {}, annotations = {} } = manifest.metadata;
  const {
    features = [],
    settings = [],
    prerequisites = [],
  } = description ?? {};
  const place = ref.namespace
    ? `, in the namespace ${code(ref.namespace)}`
    : '';
  const purpose = annotations[DESCRIPTION_ANNOTATION];
  const checks = [
    ...findings
      .filter(each => each.code !== 'already-proposed')
      .map(findingLine),
    ...[...passedByAll(findings), ...passed].map(passedLine),
  ];
  const applications = describeImpact([{ ref, impact }]);
  const unlisted = applications.length - MAX_IMPACT_LINES;
  const blocks = [
    `${code(requester)} asks for the ${profile.noun} ${code(ref.name)}, owned by ${code(annotations[OWNER_ANNOTATION])}${place}.`,
    ...(purpose ? [`Description: ${code(purpose)}`] : []),
    ...section(
      'What gets installed',
      features.map(({ group, items }) => `- **${group}:** ${items.join(', ')}`),
    ),
    ...section(
      'What Argo CD will do',
      applications
        .slice(0, MAX_IMPACT_LINES)
        .map(({ text }) => `- ${prose(text)}`)
        .concat(unlisted > 0 ? `- and ${unlisted} more` : []),
    ),
    ...section(
      'Settings',
      settings.map(
        ({ label, value, source }) => `- ${label}: ${code(value)} (${source})`,
      ),
    ),
    ...section('Labels', entryLines(labels)),
    ...section(
      'Annotations',
      entryLines(omit(annotations, OWNER_ANNOTATION, DESCRIPTION_ANNOTATION)),
    ),
    ...section(
      'Needed outside this pull request',
      prerequisites.map(prerequisiteText),
      '\n\n',
    ),
    ...section(
      'Checks',
      checks.map(line => `- ${line}`),
    ),
  ];
  return {
    title: `Add ${profile.noun} ${ref.name}`,
    body: `${blocks.join('\n\n')}\n`,
  };
}
