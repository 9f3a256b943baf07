import { KubeConfig } from '@kubernetes/client-node';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';

type Users = { users?: { name: string; user?: { tokenFile?: string } }[] };

// The file is small, and this bounds how long a token that was revoked stays in use.
const REREAD_MS = 1_000;

/** Also gives a text that differs whenever the outcome does. */
function load(path: string, context?: string): [KubeConfig, string] {
  const text = readFileSync(path, 'utf8');
  const config = new KubeConfig();
  config.loadFromString(text);
  config.makePathsAbsolute(dirname(path));
  if (context) {
    config.setCurrentContext(context);
  }
  const user = config.getCurrentUser();
  // kubectl reads this key, and prefers it to `token`. client-node passes over it.
  const tokenFile = (parse(text, { uniqueKeys: false }) as Users).users?.find(
    ({ name }) => name === user?.name,
  )?.user?.tokenFile;
  if (user && tokenFile) {
    const token = readFileSync(
      resolve(dirname(path), tokenFile),
      'utf8',
    ).trim();
    config.users = [{ ...user, token }];
  }
  return [config, text + config.getCurrentUser()?.token];
}

/** Gives a function for the kubeconfig as it is now, since tokens and certificates are renewed in place. */
export function readKubeconfig(
  path: string,
  context?: string,
): () => KubeConfig {
  let [config, content] = load(path, context);
  let readAt = performance.now();
  return () => {
    if (performance.now() - readAt >= REREAD_MS) {
      readAt = performance.now();
      try {
        const [next, nextContent] = load(path, context);
        // The same object keeps the token that an exec plugin gave it.
        if (nextContent !== content && next.getCurrentCluster()?.server) {
          [config, content] = [next, nextContent];
        }
      } catch {
        // It may be half written. The credentials that we have work until they expire.
      }
    }
    return config;
  };
}
