import {
  type DoctorResult,
  type Profile,
  type ResourceType,
  apiVersionOf,
  collectionPath,
  conditionsOf,
  failed,
  isOfKind,
  passed,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { get, uniq } from 'lodash';
import type { Needed } from '../kinds/Requirement';
import type { Account } from '../kubernetes/Account';
import { XRD, typeOf } from '../kubernetes/resourceTypes';
import { checkNeeded } from './checkRequirements';
import { unreadable, worstOf } from './results';

type XrdSpec = {
  names: { kind: string };
  enforcedCompositionRef?: { name: string };
  defaultCompositionRef?: { name: string };
};

type LiveComposition = {
  metadata: { name: string };
  spec: {
    compositeTypeRef: { apiVersion: string; kind: string };
    pipeline?: { functionRef: { name: string } }[];
  };
};

/** Whether Crossplane composes it. A claim's composite can be found only through its XRD. */
export function isComposed(
  { schema }: Profile,
  xrd: string | undefined,
): boolean {
  const has = (...path: string[]): boolean =>
    Boolean(
      get(
        schema,
        ['spec', ...path].flatMap(key => ['properties', key]),
      ),
    );
  return (
    Boolean(xrd) ||
    has('crossplane', 'compositionRef') ||
    (has('compositionRef') && !has('resourceRef'))
  );
}

function checkFunction(
  name: string,
  backend: Account,
): Promise<DoctorResult | undefined> {
  const check: Needed['check'] = live =>
    conditionsOf(live).find(({ type }) => type === 'Healthy')?.status === 'True'
      ? undefined
      : failed(
          `The Function ${name} is not healthy.`,
          `See why with kubectl describe function ${name}.`,
        );
  return checkNeeded(
    { type: typeOf('pkg.crossplane.io/v1', 'Function'), name, check },
    {
      outcome: 'failed',
      effect: 'the Composition cannot run',
      fix: 'Install the Configuration again, or correct the Composition’s functionRef.',
    },
    backend,
  );
}

/**
 * Whether the Composition that a request gets is there, with its functions.
 *
 * @param xrd - its name, if the profile's schema comes from there
 */
export async function checkComposition(
  type: ResourceType,
  xrd: string | undefined,
  backend: Account,
): Promise<DoctorResult> {
  const fix = `Install the Configuration of ${type.kind} again, or apply its Composition.`;
  const definition = await backend.ask<{ spec: XrdSpec }>(
    `${collectionPath(XRD)}/${xrd ?? `${type.plural}.${type.group}`}`,
  );
  const spec = definition.body?.spec;
  if (xrd && !spec) {
    return definition.status === 404
      ? failed(`The XRD ${xrd} is missing, so nothing is composed.`, fix)
      : unreadable(`The XRD ${xrd}`, definition.status);
  }
  const composite = { ...type, kind: spec?.names.kind ?? type.kind };
  const name = (spec?.enforcedCompositionRef ?? spec?.defaultCompositionRef)
    ?.name;
  const query = new URLSearchParams(
    name ? { fieldSelector: `metadata.name=${name}` } : {},
  );
  const { status, body } = await backend.ask<{ items: LiveComposition[] }>(
    `/apis/${apiVersionOf(XRD)}/compositions?${query}`,
  );
  if (!body && status !== 404) {
    return unreadable('Compositions', status);
  }
  const compositions = (body?.items ?? []).filter(each =>
    isOfKind(each.spec.compositeTypeRef, composite),
  );
  if (compositions.length === 0) {
    return failed(
      `There is no Composition ${name ? `${name} ` : ''}for ${composite.kind}, so a new one never gets ready.`,
      fix,
    );
  }
  const functions = uniq(
    compositions
      .flatMap(each => each.spec.pipeline ?? [])
      .map(({ functionRef }) => functionRef.name),
  );
  const problems = await Promise.all(
    functions.map(each => checkFunction(each, backend)),
  );
  return (
    worstOf(problems) ??
    passed(
      `It has ${compositions.map(({ metadata }) => metadata.name).join(', ')}, and every function that is called is healthy.`,
    )
  );
}
