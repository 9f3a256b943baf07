import { type ApiHolder, identityApiRef } from '@backstage/core-plugin-api';
import type { JsonValue } from '@backstage/types';
import { formAddress, restart, scaffolderRoot } from '../useFreshForm';
import { fitReview } from './fitReview';
import { type Submission, retrySending } from './retrySending';
import { SavedAnswers } from './SavedAnswers';

const CHECK_MS = 100;

const sessions = new WeakMap<Element, Promise<FormSession>>();

/** What lasts from a form's first step to its task. The scaffolder mounts each step anew, and no field on the last. */
export class FormSession {
  /** @param steps - the element that holds the form's steps */
  static of(steps: HTMLElement, apis: ApiHolder): Promise<FormSession> {
    const start = async (address: string): Promise<FormSession> => {
      const identity = await apis.get(identityApiRef)?.getBackstageIdentity();
      const saved = new SavedAnswers(identity?.userEntityRef ?? '', address);
      return new FormSession(steps, saved, apis);
    };
    if (!sessions.has(steps)) {
      sessions.set(steps, start(formAddress()));
    }
    return sessions.get(steps)!;
  }

  /** Saved answers that their fields have yet to take, by the field's id. */
  readonly pending: Map<string, JsonValue | undefined>;
  readonly isRestored: boolean;
  /** The fields whose answers were not saved, as they may be secrets. */
  readonly leftOut: string[];
  /** The ids of the fields on show, in the page's order. */
  readonly mounted = new Set<string>();
  submission?: Submission;
  private isEdited: boolean;

  private constructor(
    private readonly steps: HTMLElement,
    private readonly saved: SavedAnswers,
    apis: ApiHolder,
  ) {
    const earlier = Object.entries(saved.earlier);
    this.pending = new Map(earlier.map(([id, { value }]) => [id, value]));
    this.leftOut = earlier.flatMap(([, { leftOut }]) => leftOut);
    this.isRestored = this.isEdited = earlier.length > 0;

    fitReview(steps);
    const stopRetrying = retrySending(steps, apis, () => this.submission);
    steps.addEventListener('submit', () => this.onSubmit());
    // The button that had the focus goes with its step.
    new MutationObserver(() => {
      if (document.activeElement === document.body) {
        steps.tabIndex = -1;
        steps.style.outline = 'none';
        steps.focus({ preventScroll: true });
      }
    }).observe(steps, { childList: true });

    const tasks = `${scaffolderRoot()}/tasks/`;
    const timer = setInterval(() => {
      if (!steps.isConnected) {
        clearInterval(timer);
        stopRetrying();
        // A task has the answers now, and offers them again if it fails.
        if (window.location.pathname.startsWith(tasks)) {
          saved.discard();
        }
      }
    }, CHECK_MS);
  }

  /** Until a person has answered something, there is nothing to lose. */
  save(field: string, value: JsonValue | undefined, byPerson: boolean): void {
    this.isEdited ||= byPerson;
    if (this.isEdited) {
      this.saved.save(field, value);
    }
  }

  startOver(): void {
    this.isEdited = false;
    this.saved.discard();
    restart(this.steps);
  }

  private onSubmit(): void {
    if (this.mounted.size === 0) {
      this.submission = undefined;
    }
  }
}
