import type { JsonObject } from '@backstage/types';
import type { ChangeRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { usageError } from '../CliError';
import { type FilterOptions, filterOf } from '../options/fleetFilter';
import type { WaitOptions } from '../options/withWaitGoal';
import { requireRef } from '../fleet/lookUp';
import type { Portal } from '../portal/Portal';
import { profileInTarget } from '../portal/profileInTarget';
import { askForPlan } from './askForPlan';
import { type Edit, parseEdits } from './parseEdits';

export type ChangeOptions = FilterOptions &
  WaitOptions &
  Pick<ChangeRequest, 'except' | 'confirm' | 'skipRefused' | 'waveSize'> & {
    all?: boolean;
    unset?: string[];
    handTo?: string;
  };

type Selection = Pick<ChangeRequest, 'resources' | 'filter' | 'except'>;

async function selectionOf(
  names: string[],
  options: ChangeOptions,
  portal: Portal,
): Promise<Selection> {
  const { all, except } = options;
  const filter = filterOf(options);
  if (names.length === 0) {
    if (
      !all &&
      !Object.values(filter).some(value => value.length && String(value).trim())
    ) {
      throw usageError(
        'Name a cluster, give a filter such as --label env=dev, or say --all.',
      );
    }
    return { filter, except };
  }
  const { namespace = [], profile = [], target = [], ...others } = filter;
  if (
    all ||
    Object.keys(others).length ||
    [namespace, profile, target].some(values => values.length > 1)
  ) {
    throw usageError(
      'Give names or a filter. A name can be narrowed by one --namespace, --profile and --target. To change the owner, use --hand-to.',
    );
  }
  const scope = {
    namespace: namespace[0],
    profile: profile[0],
    target: target[0],
  };
  const resources = [];
  for (const name of names) {
    resources.push(await requireRef(portal, name, scope));
  }
  return { resources, except };
}

/** The first selected kind that has these fields types the values. The portal refuses the kinds that lack them. */
async function patchOf(
  edits: Edit[],
  selection: Selection,
  portal: Portal,
): Promise<JsonObject> {
  const places =
    selection.resources?.map(resource => resource.split('/', 2).join('/')) ??
    (await askForPlan(portal, selection)).items.map(
      ({ ref }) => `${ref.target}/${ref.profile}`,
    );
  const errors: unknown[] = [];
  for (const place of new Set(places)) {
    const [target, profile] = place.split('/');
    const { schema } = await profileInTarget(portal, profile, target);
    try {
      return parseEdits(edits, schema);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length) {
    throw errors[0];
  }
  return {};
}

/** @param words - names, and edits such as `platform.security.kyverno=true` */
export async function toChangeRequest(
  words: string[],
  options: ChangeOptions,
  portal: Portal,
): Promise<ChangeRequest> {
  const { unset = [], handTo, confirm, skipRefused, waveSize } = options;
  const edits: Edit[] = [
    ...words.flatMap(word => {
      const at = word.indexOf('=');
      return at < 0
        ? []
        : { path: word.slice(0, at), text: word.slice(at + 1) };
    }),
    ...unset.map(path => ({ path })),
  ];
  if (edits.length === 0 && handTo === undefined) {
    throw usageError(
      'Say what to change: FIELD=VALUE, --unset FIELD or --hand-to GROUP.',
    );
  }
  const names = words.filter(word => !word.includes('='));
  const selection = await selectionOf(names, options, portal);
  return {
    ...selection,
    patch: edits.length ? await patchOf(edits, selection, portal) : {},
    owner: handTo,
    confirm,
    skipRefused,
    waveSize,
    waitFor: options.for,
  };
}
