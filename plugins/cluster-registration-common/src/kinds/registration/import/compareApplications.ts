import type { Finding } from '../../../engine/findings/Finding';
import { infoAt, warningAt } from '../../../engine/findings/findings';
import { someNames } from '../../../engine/findings/someNames';
import { differenceAt } from './notKept';
import type { ObservedSet } from './types';

type Labels = Record<string, string>;

/**
 * Holds what the registration's labels will select against the Applications that exist.
 *
 * @param raw - the raw resource's labels. The Secret may have any value under another key.
 */
export function compareApplications(
  sets: readonly ObservedSet[],
  raw: Labels,
  rendered: Labels,
): Finding[] {
  const added = Object.keys(rendered).filter(key => !Object.hasOwn(raw, key));
  const mayBeToday = [
    raw,
    ...added.flatMap(key =>
      ['true', 'false'].map(value => ({ ...rendered, [key]: value })),
    ),
  ];
  const findings = sets
    .filter(({ selects, generated }) => selects(rendered) === !generated)
    .map(({ name, selects, generated, describeChange }) => {
      const path = `ApplicationSet ${name}`;
      const fact = generated
        ? 'It has an Application for the cluster, but does not select the registration’s labels.'
        : 'It has no Application for the cluster, but selects the registration’s labels.';
      return mayBeToday.some(labels => selects(labels) !== !generated)
        ? differenceAt(
            path,
            `${fact} So the import may have it ${generated ? 'delete that' : 'create one'}. ${describeChange?.(rendered) ?? ''}`.trim(),
          )
        : warningAt(
            path,
            'applications-differ',
            `${fact} The import changes no switch that would explain it.`,
            'Look for an older label on the Secret, or an error on the ApplicationSet.',
          );
    });
  const undecided = sets
    .filter(({ selects }) => selects(rendered) === undefined)
    .map(({ name }) => name);
  const kept = infoAt(
    '',
    'applications-kept',
    'The registration’s labels select the same Applications that Argo CD has for the cluster today.',
  );
  const open = infoAt(
    '',
    'applications-undecided',
    `Not compared, as labels alone do not decide them: the ApplicationSets ${someNames(undecided)}.`,
  );
  return [
    ...(findings.length ? findings : [kept]),
    ...(undecided.length ? [open] : []),
  ];
}
