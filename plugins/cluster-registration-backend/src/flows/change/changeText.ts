import {
  type Consequence,
  type PlannedChange,
  describeImpact,
  formatChange,
  formatErrors,
  gather,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequestText } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import {
  code,
  findingLine,
  passedLine,
  prose,
  section,
} from '../../pullRequests/markdown';

// GitHub takes 65,536 characters, and there are six sections.
const MAX_SECTION_LENGTH = 10_000;

const MARKS: Record<Consequence['severity'], string> = {
  destructive: '🛑 **Confirmed by the requester:**',
  warning: '⚠️',
  info: 'ℹ️',
};

function list(title: string, lines: string[]): string[] {
  let length = 0;
  const fitting = lines.filter(
    line => (length += line.length + 3) <= MAX_SECTION_LENGTH,
  );
  const rest = lines.length - fitting.length;
  return section(
    title,
    [...fitting, ...(rest ? [`and ${rest} more`] : [])].map(
      line => `- ${line}`,
    ),
  );
}

type ChangeTextOptions = {
  /** All that were selected in this target. */
  items: PlannedChange[];
  noun: string;
  requester: string;
  passed: string[];
};

/** Whatever can hold a user's text stands in a code span. The title holds only a name, as it ends up in commits. */
export function changeText({
  items,
  noun,
  requester,
  passed,
}: ChangeTextOptions): PullRequestText {
  const changed = items.filter(({ outcome }) => outcome === 'changed');
  const later = items.filter(({ outcome }) => outcome === 'later').length;
  const [{ ref }] = changed;
  const several = changed.length > 1;
  const on = (names: string[]): string =>
    several
      ? ` (${names.length === changed.length ? 'all' : code(someNames(names))})`
      : '';
  const consequences = gather(changed, item => item.consequences);
  const leftOut = gather(items, ({ outcome, findings, pullRequest }) => {
    const reasons: Partial<Record<PlannedChange['outcome'], string>> = {
      refused: `Refused: ${prose(formatErrors(findings))}`,
      proposed: `Already proposed in ${code(pullRequest?.url ?? '')}`,
      'already-so': 'Already so',
    };
    return reasons[outcome] ? [reasons[outcome]] : [];
  });

  const blocks = [
    `${code(requester)} asks to change ${several ? `${changed.length} ${noun}s` : `the ${noun} ${code(ref.name)}`}.`,
    ...(later
      ? [
          `This is one wave. ${later} more follow once it is merged and ready, and the request is made again.`,
        ]
      : []),
    ...list(
      'What changes',
      gather(changed, item => item.changes).map(
        ({ value, names }) => code(formatChange(value)) + on(names),
      ),
    ),
    ...list(
      'What it does',
      // The gravest first, so that they are never the ones cut off.
      Object.entries(MARKS).flatMap(([severity, mark]) =>
        consequences
          .filter(({ value }) => value.severity === severity)
          .map(
            ({ value: { message, command }, names }) =>
              `${mark} ${prose(message)}${command ? ` ${code(command)}` : ''}${on(names)}`,
          ),
      ),
    ),
    ...list(
      'What Argo CD will do',
      describeImpact(changed).map(({ text }) => prose(text)),
    ),
    ...list('Checks', [
      ...gather(changed, item => item.findings).map(
        ({ value, names }) => findingLine(value) + on(names),
      ),
      ...['the requester may make this change', ...passed].map(passedLine),
    ]),
    ...list(
      'Selected, and left out',
      leftOut.map(({ value, names }) => `${value} (${code(someNames(names))})`),
    ),
    ...list('Changed', several ? changed.map(item => code(item.ref.name)) : []),
  ];
  return {
    title: several
      ? `Change ${changed.length} ${noun}s`
      : `Change ${noun} ${ref.name}`,
    body: `${blocks.join('\n\n')}\n`,
  };
}
