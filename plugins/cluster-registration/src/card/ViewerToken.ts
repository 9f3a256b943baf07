import {
  type ViewerTokenResponse,
  viewerHeaders,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const AFTER_REFUSAL_MS = 60_000;
const AFTER_ERROR_MS = 5_000;

/** There is no token to watch with. */
type NoToken = { askAgainInMs: number };

/** One card's token for the Kubernetes proxy. It is kept in memory only. */
export class ViewerToken {
  // By the wall clock, as timers stand still while a laptop sleeps.
  private held?: { token: string; renewAt: number; expiresAt: number };

  constructor(
    private readonly request: (
      signal: AbortSignal,
    ) => Promise<ViewerTokenResponse>,
  ) {}

  /** Never sends without a token, which would borrow the proxy's own account. */
  async send(
    call: (headers: Record<string, string>) => Promise<Response>,
    signal: AbortSignal,
  ): Promise<Response | NoToken> {
    const earlier = this.held;
    const token = await this.current(signal);
    if (typeof token !== 'string') {
      return token;
    }
    const response = await call(viewerHeaders(token));
    // A token also ends when its account is made anew, or the cluster's keys change.
    if (response.status !== 401 || this.held !== earlier) {
      return response;
    }
    this.held = undefined;
    return this.send(call, signal);
  }

  private async current(signal: AbortSignal): Promise<string | NoToken> {
    const now = Date.now();
    if (this.held && now < this.held.renewAt) {
      return this.held.token;
    }
    try {
      const answer = await this.request(signal);
      if (!('token' in answer)) {
        this.held = undefined;
        return { askAgainInMs: AFTER_REFUSAL_MS };
      }
      const life = answer.expiresInSeconds * 1000;
      const { token } = answer;
      this.held = { token, renewAt: now + life / 2, expiresAt: now + life };
      return token;
    } catch (error) {
      const refused = (error as Error).name === 'NotAllowedError';
      if (this.held && !refused && Date.now() < this.held.expiresAt) {
        return this.held.token;
      }
      this.held = undefined;
      return { askAgainInMs: refused ? AFTER_REFUSAL_MS : AFTER_ERROR_MS };
    }
  }
}
