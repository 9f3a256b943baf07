/** The entries of one key-value mount, which every store leads to. */
export class Vault {
  readonly entries = new Map<string, Record<string, string>>();

  read(key: string, property: string): string | undefined {
    return this.entries.get(key)?.[property];
  }

  write(key: string, property: string, value: string): void {
    this.entries.set(key, { ...this.entries.get(key), [property]: value });
  }
}
