import {
  type ApplicationStatus,
  type ComponentStatus,
  HEALTH_VALUES,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** A component or an Application, as one line of the card. */
export type StateNode = Omit<ApplicationStatus, 'namespace' | 'children'> & {
  key: string;
  children: StateNode[];
};

const urgency = ({ state, children }: StateNode): number =>
  Math.min(HEALTH_VALUES.indexOf(state), ...children.map(urgency));

/** Whether it, and all below it, is healthy. */
export function isCalm({ state, children }: StateNode): boolean {
  return state === 'Healthy' && children.every(isCalm);
}

function isQuoted(message: string, nodes: StateNode[]): boolean {
  return nodes.some(
    node =>
      (node.message && message.endsWith(node.message)) ||
      isQuoted(message, node.children),
  );
}

/**
 * Puts the most urgent first, and gives each reason once, at the Application that it is about.
 *
 * @param said - the reason why the cluster is not reached, which every Application repeats
 */
export function toStateTree(
  items: (ComponentStatus | ApplicationStatus)[],
  said?: string,
): StateNode[] {
  return items
    .map((item): StateNode => {
      const { state, version, message } = item;
      // A component with one Application takes its place.
      const own =
        'id' in item && item.applications.length === 1
          ? item.applications[0]
          : item;
      const children = toStateTree(
        'id' in own ? own.applications : own.children,
        said,
      );
      const repeats =
        message && (message === said || isQuoted(message, children));
      return {
        key: 'id' in item ? item.id : `${item.namespace}/${item.name}`,
        name: 'id' in item ? item.title : item.name,
        url: 'id' in own ? undefined : own.url,
        state,
        version,
        message: repeats ? undefined : message,
        children,
      };
    })
    .sort((a, b) => urgency(a) - urgency(b));
}
