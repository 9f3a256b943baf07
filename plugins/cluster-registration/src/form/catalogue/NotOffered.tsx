import type { JsonObject } from '@backstage/types';
import {
  type PathSegments,
  type ProfileComponents,
  catalogueLabels,
  componentById,
  isSwitchedOn,
  plainEntries,
  settingPath,
  switchPath,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import uniq from 'lodash/uniq';
import { useRef } from 'react';
import { Notice } from '../../components/Notice';
import { setAt } from '../schema/setAt';
import type { SpecEditorProps } from '../types';

/** The ticks that were made for another catalogue and mean nothing in this, with the fields that came with them. */
function straysFrom(
  components: ProfileComponents,
  here: ProfileComponents | undefined,
  manifest: JsonObject,
): { titles: string[]; paths: PathSegments[] } {
  const other = { components };
  const known = here ? catalogueLabels(here.catalogue) : [];
  const labels = plainEntries(other, manifest, 'labels');
  const strays = components.catalogue.components.filter(each =>
    components.toggles
      ? valueAt(manifest, switchPath(other, each)) === true &&
        !(here && componentById(here.catalogue, each.id))
      : each.label in labels &&
        isSwitchedOn(each, labels) &&
        !known.includes(each.label),
  );
  const settings = components.catalogue.settings.filter(
    ({ path, readBy }) =>
      strays.some(({ id }) => readBy.includes(id)) &&
      !here?.catalogue.settings.some(each => each.path === path),
  );
  const helpers = components.toggles
    ? []
    : strays
        .flatMap(({ umbrella, gates }) => [umbrella?.label ?? [], gates])
        .flat();
  return {
    titles: strays.map(({ title }) => title),
    paths: [
      ...strays.map(each => switchPath(other, each)),
      ...settings.map(each => settingPath(other, each)),
      ...helpers
        .filter(label => !known.includes(label))
        .map(label => [...components.labels, label]),
    ],
  };
}

/** Names the ticks that a change of target or of catalogue has left without a component. */
export function NotOffered({
  context,
  whole,
  others,
}: SpecEditorProps & { others: ProfileComponents[] }): JSX.Element | null {
  const here = context.profile.components;
  // Those of earlier renders too: the platform team may replace one while the form is open.
  const seen = useRef(new Set<ProfileComponents>()).current;
  others.forEach(each => seen.add(each));
  const strays = [...seen]
    .filter(each => each !== here)
    .map(each => straysFrom(each, here, whole.manifest));
  const titles = uniq(strays.flatMap(each => each.titles));
  const remove = (): void =>
    whole.onChange(
      strays
        .flatMap(({ paths }) => paths)
        .reduce((next, path) => setAt(next, path, undefined), whole.manifest),
    );
  return titles.length > 0 ? (
    <Notice
      severity="warning"
      title={`${context.target.title} does not offer ${titles.join(', ')}`}
    >
      <p>
        You ticked that for another target, or before the list changed. It would
        not be installed here.
      </p>
      <Button size="small" color="inherit" variant="outlined" onClick={remove}>
        Leave it out
      </Button>
    </Notice>
  ) : null;
}
