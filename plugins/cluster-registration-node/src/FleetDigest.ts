/** The digests of items by entity reference, and one of them all, which a change updates in constant time. */
export class FleetDigest {
  private readonly digests = new Map<string, string>();
  private sum = BigInt(0);

  get(entityRef: string): string | undefined {
    return this.digests.get(entityRef);
  }

  /** No digest removes the item. */
  set(entityRef: string, digest: string | undefined): void {
    this.sum ^=
      BigInt(`0x${this.get(entityRef) ?? 0}`) ^ BigInt(`0x${digest ?? 0}`);
    if (digest) {
      this.digests.set(entityRef, digest);
    } else {
      this.digests.delete(entityRef);
    }
  }

  entityRefs(): string[] {
    return [...this.digests.keys()];
  }

  toString(): string {
    return `${this.digests.size}-${this.sum.toString(16)}`;
  }
}
