/** As etcd's JSON gateway gives it: keys and values are in Base64. */
type Range = {
  header: { revision: string };
  kvs: { key: string; value: string; mod_revision: string }[];
};

const EVERY_RESOURCE = {
  key: btoa('/registry/'),
  range_end: btoa('/registry0'),
};
// The API server keeps these up to date itself.
const SERVERS_OWN = /^\/registry\/(apiregistration|leases|masterleases|ranges)/;
// The API server acts on a change to these some time later, and does not say when.
const POLICY = /^\/registry\/(validating|mutating)/;
const CRD = /^\/registry\/apiextensions/;

/**
 * A cluster's resources at one time. They are put back in etcd, where no
 * finalizer or policy stands in the way, and the API server's watches follow.
 */
export class EtcdSnapshot {
  static async take(url: string): Promise<EtcdSnapshot> {
    const { header, kvs } = await call<Range>(url, 'range', EVERY_RESOURCE);
    const values = new Map(kvs.map(({ key, value }) => [key, value]));
    return new EtcdSnapshot(url, values, Number(header.revision));
  }

  private constructor(
    private readonly url: string,
    private readonly values: Map<string, string>,
    /** Whatever was written after this differs from the snapshot. */
    private revision: number,
  ) {}

  /** Does nothing, and returns false, if the API server could go on acting on what was undone. */
  async restore(): Promise<boolean> {
    const { url, values } = this;
    const changed = await this.changedKeys();
    const lingers = (key: string): boolean =>
      POLICY.test(atob(key)) || (CRD.test(atob(key)) && values.has(key));
    if (changed.some(lingers)) {
      return false;
    }
    for (const key of changed) {
      const value = values.get(key);
      const { header } = await (value
        ? call<Range>(url, 'put', { key, value })
        : call<Range>(url, 'deleterange', { key }));
      this.revision = Number(header.revision);
    }
    return true;
  }

  private async changedKeys(): Promise<string[]> {
    const { kvs } = await call<Range>(this.url, 'range', {
      ...EVERY_RESOURCE,
      keys_only: true,
    });
    const now = new Map(kvs.map(kv => [kv.key, Number(kv.mod_revision)]));
    return [...new Set([...now.keys(), ...this.values.keys()])].filter(
      key =>
        !SERVERS_OWN.test(atob(key)) &&
        (!this.values.has(key) || (now.get(key) ?? Infinity) > this.revision),
    );
  }
}

async function call<T>(url: string, action: string, body: object): Promise<T> {
  const response = await fetch(`${url}/v3/kv/${action}`, {
    method: 'POST',
    body: JSON.stringify(body),
  });
  if (!response.ok) {
    throw new Error(`etcd refused a ${action}: ${await response.text()}`);
  }
  return (await response.json()) as T;
}
