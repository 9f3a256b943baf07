import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { KubernetesError } from '../../kubernetes/KubernetesError';

/** A client whose every request is judged as that user's. */
export function actingAs({ url, caFile, token }, user, groups = []) {
  const client = new KubernetesClient({ url, caFile, token });
  client.request = async (path, options = {}) => {
    const { method, body, contentType = 'application/json' } = options;
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': contentType,
      'impersonate-user': user,
      'impersonate-group': [...groups, 'system:authenticated'],
    };
    const ca = readFileSync(caFile);
    const response = await new Promise((resolve, reject) =>
      request(`${url}${path}`, { method, ca, headers }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body)),
    );
    const answer = await text(response);
    if (response.statusCode >= 300) {
      throw KubernetesError.fromResponse(response.statusCode, answer);
    }
    return JSON.parse(answer);
  };
  return client;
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
