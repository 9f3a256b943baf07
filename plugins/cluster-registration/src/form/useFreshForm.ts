import isEqual from 'lodash/isEqual';
import { type RefObject, useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { useLocation, useParams } from 'react-router-dom';

const CHECK_MS = 100;

/** By the element that holds a form's steps: what restarts it, if the address has become another form's. */
const checks = new WeakMap<Element, () => void>();

/** The address of the last restart, so that a page which fills in values of its own is restarted only once. */
let restartedAt: string | undefined;

const linkedText = (): string | null =>
  new URLSearchParams(window.location.search).get('formData');

function linkedValues(): unknown {
  try {
    return JSON.parse(linkedText() ?? '{}');
  } catch {
    return {};
  }
}

/** The path without `/templates/<namespace>/<name>`. */
export const scaffolderRoot = (): string =>
  window.location.pathname.replace(/(?:\/[^/]+){3}\/?$/, '');

/** What tells one form from another. */
export const formAddress = (): string =>
  `${window.location.pathname} ${linkedText()}`;

/** Moves the app's router from outside React. */
export function showPage(
  url: string,
  how: 'pushState' | 'replaceState' = 'replaceState',
): void {
  const { history } = window;
  history[how](history.state, '', url);
  window.dispatchEvent(new PopStateEvent('popstate', { state: history.state }));
}

/** Leaves the page and returns before anything is painted, which is what empties a form. */
export function restart(steps: Element): void {
  const { location } = window;
  // React cannot flush from inside an effect.
  queueMicrotask(() => {
    restartedAt = location.href;
    flushSync(() => showPage(scaffolderRoot() || '/'));
    showPage(restartedAt);
    if (steps.isConnected) {
      location.reload();
    }
  });
}

/** No field is mounted on the review step, so a timer keeps watch for as long as the form lives. */
function watch(steps: Element, isFresh: boolean): () => void {
  const [opened, root] = [formAddress(), scaffolderRoot()];
  let done = false;
  const check = (): void => {
    const moved = formAddress() !== opened && scaffolderRoot() === root;
    if (!done && steps.isConnected && (moved || !isFresh)) {
      done = true;
      restart(steps);
    }
  };
  const timer = setInterval(
    () => (steps.isConnected ? check() : clearInterval(timer)),
    CHECK_MS,
  );
  return check;
}

/**
 * The scaffolder keeps a form's values and step when a link leads from one
 * template to another, and offers no way to reset them. This starts the form anew.
 *
 * @returns a ref for any element inside the form
 */
export function useFreshForm(values: unknown): RefObject<HTMLElement> {
  const marker = useRef<HTMLElement>(null);
  const first = useRef(values);
  const location = useLocation();
  // An embedded form, or the template editor's, has nothing to do with the address.
  const { templateName } = useParams();
  useLayoutEffect(() => {
    // Each step has a form element of its own.
    const steps = marker.current?.closest('form')?.parentElement;
    if (!steps || !templateName) {
      return;
    }
    if (!checks.has(steps)) {
      // Other values than the link's were left by a template that has none of our fields.
      const isFresh =
        restartedAt === window.location.href ||
        isEqual(first.current, linkedValues());
      restartedAt = undefined;
      checks.set(steps, watch(steps, isFresh));
    }
    checks.get(steps)?.();
  }, [location, templateName]);
  return marker;
}
