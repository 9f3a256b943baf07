import { someNames } from '../../findings/someNames';
import type { ApplicationStatus, ArgoCdStatus } from './types';

const MOST_NAMED = 3;

type Remaining = { application: ApplicationStatus; component?: string };

function beingDeleted(application: ApplicationStatus): ApplicationStatus[] {
  const children = application.children.flatMap(beingDeleted);
  // A parent only waits for its children, so they are the ones to name.
  if (children.length > 0) {
    return children;
  }
  return application.state === 'Removing' ? [application] : [];
}

function describe({ application, component }: Remaining): string {
  const { name, state, message } = application;
  const reason =
    state === 'Removing'
      ? (message ?? 'it waits for its resources to be deleted')
      : 'its ApplicationSet has not deleted it yet';
  return `${name}${component ? ` of ${component}` : ''} (${reason})`;
}

/**
 * Names the Applications that Argo CD has yet to remove, and says why, or nothing if there are none.
 * One that no component explains counts only once it is being deleted, as nothing may ever delete it.
 */
export function describeUninstall({
  connection,
  components,
  otherApplications,
}: ArgoCdStatus): string | undefined {
  const remaining: Remaining[] = [
    ...components.flatMap(({ title, applications }) =>
      applications.flatMap(top => {
        const deleted = beingDeleted(top);
        return (deleted.length > 0 ? deleted : [top]).map(application => ({
          application,
          component: title,
        }));
      }),
    ),
    ...otherApplications
      .flatMap(beingDeleted)
      .map(application => ({ application })),
  ];
  if (remaining.length === 0) {
    return undefined;
  }
  const named = someNames(remaining.map(describe), MOST_NAMED);
  const cutOff =
    connection === 'unreachable'
      ? ' It cannot while it does not reach the cluster.'
      : '';
  return `Argo CD has yet to remove the Application${remaining.length > 1 ? 's' : ''} ${named}.${cutOff}`;
}
