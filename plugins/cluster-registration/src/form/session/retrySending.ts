import { type ApiHolder, alertApiRef } from '@backstage/core-plugin-api';
import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';
import type { JsonValue } from '@backstage/types';
import { restart, scaffolderRoot, showPage } from '../useFreshForm';

/** Time for the scaffolder to enable its button again. */
const SETTLE_MS = 50;

export type Submission = {
  templateRef: string;
  values: Record<string, JsonValue>;
  secrets: Record<string, string>;
};

/**
 * If its request to start a task fails, the scaffolder says nothing, and ignores
 * the button from then on. This tells why, and makes the button work.
 *
 * @param submission - nothing if a step without our fields may have changed it
 * @returns what ends it
 */
export function retrySending(
  steps: HTMLElement,
  apis: ApiHolder,
  submission: () => Submission | undefined,
): () => void {
  let pressed: HTMLButtonElement | undefined;
  // The button's label, as going back and forth makes a new one.
  let dead: string | null | undefined;
  let sending = false;

  const report = (error: Error): void =>
    apis.get(alertApiRef)?.post({
      severity: 'error',
      // Or it would stay after the request has been sent.
      display: 'transient',
      message: `The request could not be sent (${error?.message}). Your answers are kept: press "${dead}" again.`,
    });

  async function send(): Promise<void> {
    const [api, request] = [apis.get(scaffolderApiRef)!, submission()];
    const template =
      request && (await api.getTemplateParameterSchema(request.templateRef));
    // Only the scaffolder can run decorators, so it starts anew with the saved answers.
    if (!request || template?.formDecorators?.length) {
      restart(steps);
      return;
    }
    const { taskId } = await api.scaffold(request);
    if (steps.isConnected) {
      showPage(`${scaffolderRoot()}/tasks/${taskId}`, 'pushState');
    }
  }

  function onPress(event: Event): void {
    const isPress =
      !(event instanceof KeyboardEvent) || ['Enter', ' '].includes(event.key);
    const button = (event.target as Element).closest('button');
    if (!isPress || !button || button.closest('form')) {
      return;
    }
    pressed = button;
    if (button.textContent === dead && !sending) {
      sending = true;
      send()
        .catch(report)
        .finally(() => (sending = false));
    }
  }

  function onRejection({ reason }: PromiseRejectionEvent): void {
    setTimeout(() => {
      if (dead === undefined && pressed?.isConnected && !pressed.disabled) {
        dead = pressed.textContent;
        report(reason);
      }
    }, SETTLE_MS);
  }

  steps.addEventListener('click', onPress, true);
  steps.addEventListener('keydown', onPress, true);
  window.addEventListener('unhandledrejection', onRejection);
  return () => window.removeEventListener('unhandledrejection', onRejection);
}
