import { createServer } from 'node:net';
import { Problem } from './Problem.mjs';

const DEFAULT_PORTS = {
  PORTAL_PORT: 7007,
  GITEA_PORT: 3300,
  // Not KUBERNETES_PORT, which Kubernetes sets in every pod.
  KUBE_API_PORT: 16443,
};

/**
 * The sandbox's ports by their variables, checked to be valid, distinct and free.
 *
 * @param {NodeJS.ProcessEnv} environment
 * @returns {Promise<Record<string, string>>}
 */
export async function choosePorts(environment) {
  /** @type {Map<number, string>} */
  const variables = new Map();
  const problems = [];
  for (const [variable, fallback] of Object.entries(DEFAULT_PORTS)) {
    const text = environment[variable] || String(fallback);
    const port = Number(text);
    if (!/^\d+$/.test(text) || port < 1 || port > 65535) {
      problems.push(`${variable} is '${text}', not a port from 1 to 65535.`);
    } else if (variables.has(port)) {
      problems.push(`${variables.get(port)} and ${variable} are both ${port}.`);
    } else {
      variables.set(port, variable);
      const reason = await whyUnusable(port);
      if (reason) {
        problems.push(
          `Port ${port} ${reason}. Choose another with: ${variable}=<port> npm start`,
        );
      }
    }
  }
  if (problems.length > 0) {
    throw new Problem(problems.join('\n'));
  }
  return Object.fromEntries(
    [...variables].map(([port, variable]) => [variable, String(port)]),
  );
}

/**
 * @param {number} port
 * @returns {Promise<string | undefined>}
 */
function whyUnusable(port) {
  return new Promise(resolve => {
    const probe = createServer();
    probe.once('error', (/** @type {NodeJS.ErrnoException} */ { code }) =>
      resolve(
        code === 'EADDRINUSE' ? 'is already in use' : `is refused (${code})`,
      ),
    );
    probe.listen(port, '127.0.0.1', () =>
      probe.close(() => resolve(undefined)),
    );
  });
}
