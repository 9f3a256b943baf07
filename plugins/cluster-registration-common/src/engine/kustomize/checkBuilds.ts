import type { JsonObject } from '@backstage/types';
import has from 'lodash/has';
import uniq from 'lodash/uniq';
import uniqBy from 'lodash/uniqBy';
import xorBy from 'lodash/xorBy';
import { parsePath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, infoAt, warningAt } from '../findings/findings';
import { changedValues } from '../manifest/fields';
import { applyMergePatch } from '../manifest/json';
import { touchedBy, touching } from '../manifest/touching';
import type { Kustomizations } from './Kustomizations';
import type { Build, FieldUse } from './types';

function filesAt(path: string, uses: FieldUse[]): string {
  const files = uses.filter(touching([{ path }]));
  return uniq(files.map(({ file }) => file)).join(' and ') || 'a kustomization';
}

function refuse(path: string, message: string, hint: string): Finding {
  return errorAt(path, 'kustomized', message, hint);
}

function wouldFail({ file, reason }: NonNullable<Build['failure']>): Finding {
  return refuse(
    '',
    `The folder would no longer build: in ${file}, ${reason}.`,
    `Keep what it needs, or change ${file} first.`,
  );
}

function deleted(file: string): Finding {
  return refuse(
    '',
    `A patch in ${file} deletes it from what Kustomize builds, so this would have no effect.`,
    'Remove that patch first.',
  );
}

export function opaqueWarnings(builds: Build[]): Finding[] {
  return uniq(builds.flatMap(({ opaque }) => opaque)).map(what =>
    warningAt(
      '',
      'not-checked',
      `Not checked: what ${what} makes of this, which only Kustomize can tell.`,
    ),
  );
}

const distinct = (findings: Finding[]): Finding[] =>
  uniqBy(findings, ({ path, message }) => path + message);

/** Whether Kustomize would still build an edited resource, and change no more and no less than the edit says. */
export function checkKustomizedEdit(
  kustomizations: Kustomizations,
  path: string,
  source: JsonObject,
  patch: JsonObject,
): Finding[] {
  const before = kustomizations.build(path, source);
  const after = kustomizations.build(path, applyMergePatch(source, patch));
  const isNamed = touchedBy(patch);
  const setBy = (field: string, files: string): Finding =>
    isNamed({ path: field })
      ? refuse(
          field,
          `Kustomize sets this from ${files}, which would override the change.`,
          'Change it there.',
        )
      : refuse(
          field,
          `The change would also alter this, through ${files}.`,
          'Make the change by hand, where both can be reviewed.',
        );

  const findings = after.flatMap((next, at) => {
    const old = before[at];
    if (old.failure || old.deletedBy) {
      const elsewhere = before.some(({ deletedBy }) => !deletedBy);
      return old.deletedBy && !elsewhere ? [deleted(old.deletedBy)] : [];
    }
    if (next.failure) {
      return [wouldFail(next.failure)];
    }
    if (next.deletedBy) {
      const message = `After the change, a patch in ${next.deletedBy} would delete the resource.`;
      return [refuse('', message, 'Change that patch first.')];
    }
    const written = [...old.written, ...next.written];
    return [
      ...changedValues(applyMergePatch(old.manifest, patch), next.manifest).map(
        change => setBy(change.path, filesAt(change.path, written)),
      ),
      ...[
        ...next.unknown.filter(isNamed),
        ...xorBy(old.unknown, next.unknown, 'path'),
      ].map(use => setBy(use.path, use.file)),
      ...old.read
        .filter(isNamed)
        .map(use =>
          refuse(
            use.path,
            `Kustomize copies this to other fields, by ${use.file}, so the change would alter those too.`,
            'Make the change by hand, where all can be reviewed.',
          ),
        ),
    ];
  });
  return distinct([...findings, ...opaqueWarnings(after)]);
}

function checkNew(build: Build, manifest: JsonObject): Finding[] {
  if (build.failure) {
    return [wouldFail(build.failure)];
  }
  if (build.deletedBy) {
    return [deleted(build.deletedBy)];
  }
  const uses = [...build.written, ...build.unknown];
  const changed = uniq([
    ...changedValues(manifest, build.manifest).map(({ path }) => path),
    ...build.unknown.map(({ path }) => path),
  ]);
  return [
    ...build.read.map(({ file }) =>
      wouldFail({ file, reason: 'a replacement would find two sources' }),
    ),
    ...changed.flatMap((path): Finding[] => {
      const files = filesAt(path, uses);
      if (!has(manifest, [...parsePath(path)])) {
        const message = `Kustomize adds this, from ${files}.`;
        // The API server drops the namespace of a kind that has none.
        return path === 'metadata.namespace'
          ? []
          : [infoAt(path, 'kustomized', message)];
      }
      return [
        refuse(
          path,
          `Kustomize would override this, from ${files}.`,
          path.startsWith('metadata.name')
            ? 'Ask the platform team for a folder that keeps names and namespaces as they are.'
            : 'Leave it out, give the same value, or change it there.',
        ),
      ];
    }),
  ];
}

/** Whether Kustomize would build a new resource with all that was asked for, and what it adds. */
export function checkKustomizedAddition(
  builds: Build[],
  manifest: JsonObject,
): Finding[] {
  return distinct([
    ...builds.flatMap(build => checkNew(build, manifest)),
    ...opaqueWarnings(builds),
  ]);
}
