import groupBy from 'lodash/groupBy';
import uniq from 'lodash/uniq';
import type { LabelSwitch } from '../components/Catalogue';
import { type Condition, type Route, isDemanded } from './routesOf';
import { wordsOf } from './words';

/** A label that looks like a switch. */
export type Switch = Pick<LabelSwitch, 'label' | 'values'> & {
  /** Whether its values say so. Otherwise it may as well describe the cluster. */
  sure: boolean;
};

const ON_AND_OFF = [
  ['true', 'false'],
  ['enabled', 'disabled'],
  ['enable', 'disable'],
  ['yes', 'no'],
  ['on', 'off'],
  ['active', 'inactive'],
  ['1', '0'],
];
const NEGATION = /^(disabled?|skip|no|without|excluded?|optout)$/;
/** The last word of a label that says where or what a cluster is. */
const PLACEMENT =
  /^(env|environment|stage|tier|ring|wave|phase|region|zone|location|site|datacenter|dc|cloud|provider|vendor|type|kind|class|role|purpose|size|arch|name|id|ip|team|tenant|owner|project|group|fleet|member|cluster|version|channel)$/;
const YES_OR_NO_PLACEMENT =
  /^(is .*|prod|production|staging|dev|hub|spoke|management|control plane)$/;

/** Whether a selector takes the label's "on", and not its "off". */
export function isOnIn(
  { accepts }: Condition,
  { values }: Pick<Switch, 'values'>,
): boolean {
  return accepts(values.on) && !accepts(values.off);
}

/** The word for on and the one for off, if all the values are such words. */
function pairOf(values: string[]): { on: string; off: string } | undefined {
  const pairs = values.map(value =>
    ON_AND_OFF.find(pair => pair.includes(value.toLowerCase())),
  );
  const [first] = pairs;
  if (!first || pairs.includes(undefined)) {
    return undefined;
  }
  const [on, off] = [0, 1].map(
    side =>
      values.find((value, at) => pairs[at]?.[side] === value.toLowerCase()) ??
      first[side],
  );
  return { on, off };
}

function switchOf(
  label: string,
  conditions: Condition[],
  isRead: boolean,
): Switch | undefined {
  const words = wordsOf(label);
  const negated = words.some(word => NEGATION.test(word));
  const isPlacement = PLACEMENT.test(words.at(-1) ?? '');
  const named = uniq(conditions.flatMap(({ values }) => values));
  const pair = pairOf(named);
  const candidates: Omit<Switch, 'label'>[] = [];
  if (pair) {
    const isNumber = isPlacement && /\d/.test(pair.on);
    if (!isNumber && !YES_OR_NO_PLACEMENT.test(words.join(' '))) {
      const reversed = { on: pair.off, off: pair.on };
      candidates.push({ values: negated ? reversed : pair, sure: true });
      candidates.push({ values: pair, sure: true });
    }
  } else if (named.length === 1 && !isPlacement) {
    const values = { on: named[0], off: 'false' };
    candidates.push({ values, sure: false });
  } else if (named.length === 0 && !isPlacement && !isRead) {
    // A template that reads the label wants more than its presence.
    const values = negated ? { off: 'true' } : { on: 'true' };
    candidates.push({ values, sure: negated });
  }
  const found = candidates.find(each =>
    conditions.some(
      condition =>
        isOnIn(condition, each) && (each.sure || isDemanded(condition)),
    ),
  );
  return found && { label, ...found };
}

/**
 * Tells the labels that switch something from those that place a cluster, such as `env`.
 *
 * @param settled - labels that are known to be no switch
 */
export function findSwitches(
  routes: Route[],
  settled: readonly string[],
): Map<string, Switch> {
  const read = new Set(
    routes
      .flatMap(({ set }) => set.installation.uses)
      .flatMap(({ map, key }) => (map === 'labels' ? [key] : [])),
  );
  const byLabel = groupBy(
    routes.flatMap(({ conditions }) => conditions),
    'label',
  );
  return new Map(
    Object.entries(byLabel).flatMap(([label, conditions]) => {
      const found =
        !settled.includes(label) &&
        !label.startsWith('argocd.argoproj.io/') &&
        switchOf(label, conditions, read.has(label));
      return found ? [[label, found] as const] : [];
    }),
  );
}
