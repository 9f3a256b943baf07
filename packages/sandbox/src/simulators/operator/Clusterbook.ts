type Reservation = { cluster: string; dns: boolean };

const FIRST_HOST = 5;
const FULL_SIZE = 250;

/** Plays the clusterbook server: pools of addresses, and who holds each. */
export class Clusterbook {
  private readonly pools = new Map<
    string,
    { size: number; reservations: Map<number, Reservation> }
  >();

  constructor(private readonly zone: string) {}

  /** Adds or resizes a pool. With size 0 it is full. */
  setPool(key: string, size: number = FULL_SIZE): void {
    const reservations = this.pools.get(key)?.reservations ?? new Map();
    this.pools.set(key, { size, reservations });
  }

  /** The cluster's address in the pool, reserved now if it has none. */
  reserve(key: string, cluster: string): string {
    const { size, reservations } = this.pool(key);
    for (const [host, reservation] of reservations) {
      if (reservation.cluster === cluster) {
        return `${key}.${host}`;
      }
    }
    for (let host = FIRST_HOST; host < FIRST_HOST + size; host++) {
      if (!reservations.has(host)) {
        reservations.set(host, { cluster, dns: false });
        return `${key}.${host}`;
      }
    }
    throw new Error(`The pool ${key} is full.`);
  }

  setDns(key: string, ip: string, dns: boolean): void {
    const reservation = this.pool(key).reservations.get(hostOf(ip));
    if (reservation && ip.startsWith(`${key}.`)) {
      reservation.dns = dns;
    }
  }

  dnsOf(cluster: string): { fqdn?: string; zone?: string } {
    const hasDns = [...this.pools.values()]
      .flatMap(pool => [...pool.reservations.values()])
      .some(each => each.cluster === cluster && each.dns);
    return hasDns ? { fqdn: `*.${cluster}.${this.zone}`, zone: this.zone } : {};
  }

  /** Like the real one it goes by the last number alone, whoever holds that in this pool. */
  release(key: string, ip: string): void {
    this.pool(key).reservations.delete(hostOf(ip));
  }

  /** Each pool, with the address of each cluster that holds one in it. */
  usage(): {
    key: string;
    addresses: string[];
    holders: Map<string, string>;
  }[] {
    return Array.from(this.pools, ([key, { size, reservations }]) => ({
      key,
      addresses: Array.from(
        { length: size },
        (_, index) => `${key}.${FIRST_HOST + index}`,
      ),
      holders: new Map(
        Array.from(reservations, ([host, { cluster }]) => [
          cluster,
          `${key}.${host}`,
        ]),
      ),
    }));
  }

  private pool(key: string) {
    const pool = this.pools.get(key);
    if (!pool) {
      throw new Error(`There is no pool ${key}.`);
    }
    return pool;
  }
}

function hostOf(ip: string): number {
  return Number(ip.split('.').at(-1));
}
