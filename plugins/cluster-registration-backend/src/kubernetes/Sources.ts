import type { JsonValue } from '@backstage/types';
import type { Read } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import type { TargetConfig } from '../config/readTargets';
import { reasonOf } from '../reasonOf';
import { type Send, connect } from './connect';

/** A form asks on every keystroke, so a dead server must not hold it up for long. */
export const READ_TIMEOUT_MS = 5_000;

export type Answer =
  /** Without a body, there is no such thing, or with `unserved` no such kind. */
  | { outcome: 'answered'; body?: JsonValue; unserved?: true }
  | { outcome: 'not-configured' }
  | { outcome: 'failed'; reason: string; status?: number };

/** A repeated read gets the first one's answer. */
export function memoizeReads<T>(read: (read: Read) => T): (read: Read) => T {
  return memoize(read, ({ source, path }) => `${source} ${path}`);
}

/** A target's clusters and other servers, by the `source` that a profile's reads name. */
export class Sources {
  static connect({
    kubernetes,
    operatorCluster,
    sourceUrls,
  }: TargetConfig): Sources {
    const cluster = connect(kubernetes);
    const servers = new Map<string, Send>([
      ['cluster', cluster],
      ['operatorCluster', operatorCluster ? connect(operatorCluster) : cluster],
      ...Object.entries(sourceUrls).map(([source, url]): [string, Send] => [
        source,
        (path, signal) => fetch(url + path, { signal }),
      ]),
    ]);
    return new Sources(
      servers,
      kubernetes.dryRun && connect(kubernetes.dryRun),
    );
  }

  constructor(
    private readonly servers: Map<string, Send>,
    /** With the identity that can only dry-run. */
    readonly sendDryRun?: Send,
  ) {}

  /** A view for one request, which makes each read once. */
  memoized(): Sources {
    const view = new Sources(this.servers, this.sendDryRun);
    view.read = memoizeReads(read => this.read(read));
    return view;
  }

  async read({ source, path }: Read): Promise<Answer> {
    const send = this.servers.get(source);
    if (!send) {
      return { outcome: 'not-configured' };
    }
    try {
      const response = await send(path, AbortSignal.timeout(READ_TIMEOUT_MS));
      const text = await response.text();
      if (response.status === 404) {
        // An API server that has the kind names the resource that it lacks.
        const unserved = path.startsWith('/apis/') && !text.includes('"name":');
        return { outcome: 'answered', ...(unserved && { unserved }) };
      }
      return response.ok
        ? { outcome: 'answered', body: JSON.parse(text) }
        : {
            outcome: 'failed',
            reason: `it answered HTTP ${response.status}`,
            status: response.status,
          };
    } catch (error) {
      return {
        outcome: 'failed',
        reason:
          error instanceof SyntaxError
            ? 'it did not answer with JSON'
            : reasonOf(error),
      };
    }
  }
}
