import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { parsePath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, warningAt } from '../../findings/findings';
import type { Proposal } from '../../fleet/types';
import type { FieldChange } from '../../manifest/fields';
import { own } from '../../manifest/json';
import { applyDefaults } from '../../schema/applyDefaults';
import { mergeBlockers } from '../../status/mergeBlockers';
import { formatValue } from './describeChanges';
import { fieldAt } from './itemFields';
import type { ChangeContext } from './types';

/** What a requester has seen who was shown these changes. */
export function seenIn(changes: FieldChange[]): JsonObject {
  return Object.fromEntries(
    changes.map(({ path, from }) => [path, from ?? null]),
  );
}

/** The changes that would replace a value other than the one that was seen. */
export function unseen(
  changes: FieldChange[],
  seen: JsonObject,
): FieldChange[] {
  return changes.filter(
    ({ path, from }) => !isEqual(own(seen, path), from ?? null),
  );
}

/** Refuses to replace a value that the requester did not see. Edits to other fields are simply kept. */
export function checkSeen(changes: FieldChange[], seen: JsonObject): Finding[] {
  return unseen(changes, seen).map(({ path, from }) =>
    errorAt(
      path,
      'moved-on',
      `This was edited since you looked, and is now ${formatValue(from)}.`,
      'Look again before you replace it.',
    ),
  );
}

/** Finds the open pull request that makes these changes already, and those that stand in their way. */
export function compareProposals(
  changes: FieldChange[],
  {
    subject,
    schema,
    proposals,
    hasSameIntent,
  }: Pick<ChangeContext, 'schema' | 'proposals' | 'hasSameIntent'> & {
    subject: Pick<ChangeContext['subject'], 'manifest'>;
  },
): { proposal?: Proposal; findings: Finding[] } {
  // A pull request for a file of several resources proposes the untouched ones too.
  const others = proposals
    .filter(proposal => !isEqual(proposal.manifest, subject.manifest))
    .map(proposal => {
      const stored = applyDefaults(proposal.manifest, schema);
      const fields = changes.map(change => ({
        ...change,
        proposed: fieldAt(stored, parsePath(change.path), schema),
      }));
      return { proposal, fields };
    });
  const ours = others.find(
    ({ proposal, fields }) =>
      hasSameIntent(proposal) &&
      fields.length > 0 &&
      fields.every(({ to, proposed }) => isEqual(to, proposed)),
  );
  const findings = others
    .filter(other => other !== ours)
    .flatMap(({ proposal: { url }, fields }): Finding[] => {
      const contested = fields.filter(
        ({ from, to, proposed }) =>
          !isEqual(proposed, from) && !isEqual(proposed, to),
      );
      return contested.length && !ours
        ? contested.map(({ path, proposed }) =>
            errorAt(
              path,
              'contested',
              `The open pull request ${url} has another value here: ${formatValue(proposed)}.`,
              'Merge or close that first.',
            ),
          )
        : [
            warningAt(
              '',
              'also-proposed',
              `The open pull request ${url} changes it too. The two were not checked together.`,
            ),
          ];
    });
  if (ours) {
    findings.push(...mergeBlockers(ours.proposal.url, ours.proposal.health));
  }
  return { proposal: ours?.proposal, findings };
}
