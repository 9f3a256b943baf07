import type { JsonValue } from '@backstage/types';
import { safeToKeep } from './safeToKeep';

type Saved = Record<string, ReturnType<typeof safeToKeep>>;

/**
 * One form's answers by field, for as long as the tab lives. A browser may refuse
 * to store anything, and the form then works without.
 */
export class SavedAnswers {
  /** As an earlier visit left them. */
  readonly earlier: Saved = {};
  private readonly key: string;
  private latest: Saved;

  constructor(user: string, address: string) {
    this.key = `cluster-registration:draft:${user} ${address}`;
    try {
      this.earlier = { ...JSON.parse(sessionStorage.getItem(this.key) ?? '') };
    } catch {
      // There are none.
    }
    this.latest = this.earlier;
  }

  save(field: string, value: JsonValue | undefined): void {
    this.latest = { ...this.latest, [field]: safeToKeep(value) };
    try {
      sessionStorage.setItem(this.key, JSON.stringify(this.latest));
    } catch {
      // Older answers must not come back in place of these.
      this.discard();
    }
  }

  discard(): void {
    try {
      sessionStorage.removeItem(this.key);
    } catch {
      // Then nothing was stored either.
    }
  }
}
