import { KubernetesClient } from '../../kubernetes/KubernetesClient';

/** A client whose every request is judged as that user's. */
export function actingAs({ url, caFile, token }, user, groups = []) {
  const actAs = { user, groups: [...groups, 'system:authenticated'] };
  return new KubernetesClient({ url, caFile, token, actAs });
}

/** "allowed", or the message of a 403. Any other failure is the test's own. */
export function verdictOn(attempt) {
  return attempt.then(
    () => 'allowed',
    error => {
      if (error.status !== 403) {
        throw error;
      }
      return error.message;
    },
  );
}
