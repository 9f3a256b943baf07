import {
  type Catalogue,
  type DoctorCheck,
  type DoctorResult,
  type PlatformSet,
  failed,
  findDrift,
  hasErrors,
  passed,
  someOf,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, uniq, uniqWith } from 'lodash';
import type { Examination } from './Examination';

function checkCatalogue(
  catalogue: Catalogue,
  sets: PlatformSet[],
  others: Catalogue[],
): DoctorResult {
  const found = findDrift(catalogue, sets, others).filter(
    // One target may well run only some of a component's sets.
    ({ severity, code }) => severity !== 'info' && code !== 'set-gone',
  );
  if (found.length === 0) {
    return passed('Its components agree with the ApplicationSets.');
  }
  return (hasErrors(found) ? failed : warning)(
    someOf(
      found.map(({ message }) => message),
      ' ',
    ).replace(/more$/, 'more.'),
    `${uniq(found.slice(0, 3).map(({ hint }) => hint)).join(' ')} For all of it, run: kubectl get applicationsets -A -o yaml | clusterreg components check CATALOGUE -`,
  );
}

/** Compares each catalogue with the live ApplicationSets. Where there are none to compare with, `argocd-reads` says why. */
export function checkCatalogues({
  target,
  profiles,
}: Examination): DoctorCheck[] {
  const { unread, sets } = target.argoCd;
  const served = profiles.flatMap(({ type, argoCd, components }) =>
    argoCd && components
      ? [{ subject: type.kind, catalogue: components.catalogue }]
      : [],
  );
  // Kinds that share a catalogue are reported once.
  const distinct = uniqWith(served, (a, b) =>
    isEqual(a.catalogue.source, b.catalogue.source),
  );
  return (unread || sets.length === 0 ? [] : distinct).map(
    ({ subject, catalogue }) => ({
      id: 'components',
      subject,
      ...checkCatalogue(
        catalogue,
        [...sets],
        distinct.map(each => each.catalogue).filter(each => each !== catalogue),
      ),
    }),
  );
}
