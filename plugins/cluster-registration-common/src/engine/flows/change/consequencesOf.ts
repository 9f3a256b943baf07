import differenceBy from 'lodash/differenceBy';
import isEqual from 'lodash/isEqual';
import omit from 'lodash/omit';
import { catalogueLabels, componentsOn } from '../../components/labels';
import { isWithin, overlapping, parsePath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { hasErrors, infoAt, warningAt } from '../../findings/findings';
import { someNames } from '../../findings/someNames';
import { fieldsAt } from '../../manifest/fieldPatterns';
import type { FieldChange } from '../../manifest/fields';
import { fillIn } from '../../manifest/fillIn';
import type { LiveResource } from '../../manifest/types';
import { switchedComponents } from '../../profile/componentHooks';
import { holds } from '../../profile/declared/expressions';
import { labelMapOf } from '../../profile/declared/labelMap';
import { withoutSecrets } from '../../profile/declared/withoutSecrets';
import type { Consequence } from '../../profile/hooks/Consequence';
import type { ProfileContext } from '../../profile/hooks/ProfileContext';
import type { Profile } from '../../profile/Profile';
import { validateManifest } from '../../profile/validateManifest';
import { schemaAt } from '../../schema/schemaAt';
import { summaryOf } from '../../schema/summaryOf';

/** Both versions have their defaults, and the live status if there is one. */
type Versions = { before: LiveResource; after: LiveResource };

const MAX_DESCRIBED = 5;

function noted({ before, after }: Versions, profile: Profile): Consequence[] {
  return (profile.changeNotes ?? [])
    .filter(
      ({ path, when }) =>
        !isEqual(fieldsAt(before, path), fieldsAt(after, path)) &&
        holds(when, { self: after, oldSelf: before }, profile.schema),
    )
    .map(({ path, severity = 'warning', text }) => ({
      severity,
      code: 'noted',
      path: path.split('[*]')[0],
      message: fillIn(text, withoutSecrets(after, profile)),
    }));
}

/** The kind's own rules say what cannot be undone: they would refuse the way back. */
function oneWay(
  { before, after }: Versions,
  profile: Profile,
  context: ProfileContext,
): Consequence[] {
  const refusals = (
    next: LiveResource,
    previous: LiveResource | 'none',
  ): Finding[] =>
    validateManifest(omit(next, 'status'), profile, {
      ...context,
      previous,
    }).filter(({ severity }) => severity === 'error');
  const back = refusals(before, after);
  if (back.length === 0 || hasErrors(refusals(after, before))) {
    return [];
  }
  return differenceBy(
    back,
    // What was wrong with the old version anyway is no loss.
    refusals(before, 'none'),
    ({ path, message }) => `${path} ${message}`,
  ).map(({ path, message }) =>
    warningAt(
      path,
      'one-way',
      `This cannot be undone, as changing ${path || 'it'} back would be refused: ${message}`,
    ),
  );
}

/** No consequence would read as "nothing happens". A field's description is often all there is to go by. */
function unexplained(
  changes: FieldChange[],
  notes: Consequence[],
  { schema, noun, components }: Profile,
): Consequence[] {
  const isNoted = overlapping([
    ...notes.map(({ path }) => parsePath(path)),
    ...(components
      ? catalogueLabels(components.catalogue).map(label => [
          ...components.labels,
          label,
        ])
      : []),
  ]);
  const paths = changes
    .map(({ path }) => path)
    .filter(path => isWithin(path, 'spec') && !isNoted(parsePath(path)));
  if (paths.length === 0) {
    return [];
  }
  const descriptions = paths.slice(0, MAX_DESCRIBED).flatMap(path => {
    const summary = summaryOf(schemaAt(schema, parsePath(path)) ?? {});
    return summary ? [`The description of ${path} says: “${summary}”`] : [];
  });
  return [
    infoAt(
      paths.length === 1 ? paths[0] : 'spec',
      'effects-unknown',
      [
        `The portal does not know what changing ${someNames(paths)} does to the ${noun}: its controller decides that.`,
        ...descriptions,
      ].join(' '),
    ),
  ];
}

/** What a change does that its diff does not show, by the profile's notes and code, or else by the kind's rules. */
export function consequencesOf(
  versions: Versions,
  changes: FieldChange[],
  profile: Profile,
  context: ProfileContext,
): Consequence[] {
  const on = (version: LiveResource) => componentsOn(profile, version);
  const notes = [
    ...(labelMapOf(profile)
      ? switchedComponents(
          profile,
          on(versions.before),
          on(versions.after),
          '',
          profile.argoCd ? undefined : 'the platform',
        )
      : []),
    ...noted(versions, profile),
  ];
  return [
    ...notes,
    ...(profile.consequences?.(versions.before, versions.after, context) ?? [
      ...oneWay(versions, profile, context),
      ...unexplained(changes, notes, profile),
    ]),
  ];
}
