import {
  type Draft,
  type Finding,
  type Lookup,
  type Profile,
  type Suggestion,
  type Supply,
  errorAt,
  hasErrors,
  infoAt,
  lookupsFor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy } from 'lodash';
import type { Sources } from '../../kubernetes/Sources';
import { reasonOf } from '../../reasonOf';
import type { Target } from '../../registry/Target';
import { checkArgoCdName } from './checkArgoCdName';
import { checkReferencesExist } from './checkReferencesExist';
import { type CheckResult, couldNotRun, ran } from './CheckResult';
import { dryRun } from './dryRun';

export type CheckReport = {
  findings: Finding[];
  /** What was seen to hold. */
  passed: string[];
  supplies: Supply[];
};

const SOURCE_NAMES: Record<string, string> = {
  cluster: 'the management cluster',
  operatorCluster: 'the operator’s cluster',
  dryRun: 'a dry run',
  argoCd: 'Argo CD',
  clusterbook: 'clusterbook',
};

export async function runLookup(
  { title, reads, evaluate, supply }: Lookup,
  sources: Pick<Sources, 'read'>,
): Promise<CheckResult> {
  const answers = await Promise.all(reads.map(read => sources.read(read)));
  const bodies = [];
  for (const [index, answer] of answers.entries()) {
    if (answer.outcome !== 'answered') {
      return { title, source: reads[index].source, ...answer };
    }
    bodies.push(answer.body);
  }
  try {
    return {
      title,
      outcome: 'ran',
      findings: evaluate(bodies),
      supply: supply?.(bodies),
    };
  } catch (error) {
    return couldNotRun(title, reads[0].source, reasonOf(error));
  }
}

/** One finding a source, however many checks it held up. */
function reportNotRun(results: CheckResult[], target: Target): Finding[] {
  const notRun = results.filter(result => result.outcome !== 'ran');
  return Object.entries(
    groupBy(notRun, ({ source }) => source.split('/')[0]),
  ).map(([source, group]) => {
    const [first] = group;
    const message = `Not checked: whether ${group.map(({ title }) => title).join(', and whether ')}.`;
    if (first.outcome === 'not-configured') {
      const hint = `The target is not set up for ${SOURCE_NAMES[source]}.`;
      return infoAt('', 'not-checked', message, hint);
    }
    // clusterbook is optional, so its outage stops nothing.
    const refuse =
      target.config.whenUnreachable === 'refuse' && source !== 'clusterbook';
    return {
      severity: refuse ? 'error' : 'warning',
      code: refuse ? 'unreachable' : 'not-checked',
      path: '',
      message,
      hint: `No answer came from ${SOURCE_NAMES[source]} (${first.reason}).${refuse ? ' Try again later.' : ''}`,
    };
  });
}

function findingsOf(result: CheckResult): Finding[] {
  return result.outcome === 'ran' ? result.findings : [];
}

export function reportOf(results: CheckResult[], target: Target): CheckReport {
  return {
    findings: [
      ...results.flatMap(findingsOf),
      ...reportNotRun(results, target),
    ],
    passed: results
      .filter(each => each.outcome === 'ran' && !hasErrors(each.findings))
      .map(({ title }) => title),
    supplies: results.flatMap(
      each => (each.outcome === 'ran' && each.supply) || [],
    ),
  };
}

/** A file of a kind that the cluster lacks could never be applied. */
function checkInstalled(
  { id, type }: Profile,
  { cluster }: Target,
): CheckResult[] {
  if (!cluster.served(id).notInstalled) {
    return [];
  }
  const finding = errorAt(
    '',
    'not-installed',
    `This target's cluster does not serve ${type.kind} in ${type.group}/${type.version}.`,
    'Choose another target, or ask the platform team to install it.',
  );
  return [ran('its kind is installed', [finding])];
}

/** Runs the checks that need more than the index. A check that cannot run is reported, never passed. */
export async function runChecks(
  draft: Draft,
  profile: Profile,
  target: Target,
): Promise<CheckReport> {
  const { cluster, sources } = target;
  const { lookups } = lookupsFor(draft, profile, {
    related: cluster.related(profile.id),
  });
  const isValid = !hasErrors(draft.findings);
  const [lookedUp, applied] = await Promise.all([
    Promise.all([
      ...lookups.map(lookup => runLookup(lookup, sources)),
      ...(isValid ? checkInstalled(profile, target) : []),
      ...(isValid ? checkArgoCdName(draft, profile, target) : []),
      ...checkReferencesExist(draft, profile, target),
    ]),
    isValid ? dryRun(draft, profile.type, sources) : undefined,
  ]);

  // A dry run would only repeat, in worse words, what a lookup found.
  const results = [
    ...lookedUp,
    ...(applied && !hasErrors(lookedUp.flatMap(findingsOf)) ? [applied] : []),
  ];
  if (isValid) {
    const title = `no other ${profile.type.kind} has the name`;
    results.unshift(
      cluster.served(profile.id).state === 'current' &&
        cluster.related(profile.id)
        ? ran(title)
        : couldNotRun(title, 'cluster', 'its resources cannot be listed'),
    );
  }
  return reportOf(results, target);
}

/** The values that the form can offer, by field. They are a convenience, so a failure only leaves them out. */
export async function suggestionsFor(
  draft: Draft,
  profile: Profile,
  { cluster, sources }: Target,
): Promise<Record<string, Suggestion[]>> {
  const { suggestions } = lookupsFor(draft, profile, {
    related: cluster.related(profile.id),
  });
  const settled = await Promise.allSettled(
    suggestions.map(async ({ path, read, parse }) => {
      const answer = await sources.read(read);
      return answer.outcome === 'answered' ? [[path, parse(answer.body)]] : [];
    }),
  );
  return Object.fromEntries(
    settled.flatMap(each => (each.status === 'fulfilled' ? each.value : [])),
  );
}
