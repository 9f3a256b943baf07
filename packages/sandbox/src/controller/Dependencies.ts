/** Which reconciled resources read what, so that a change wakes its readers. */
export class Dependencies {
  private readonly readersOf = new Map<string, Set<string>>();
  private readonly readBy = new Map<string, Set<string>>();

  add(reader: string, subject: string): void {
    addTo(this.readersOf, subject, reader);
    addTo(this.readBy, reader, subject);
  }

  forget(reader: string): void {
    for (const subject of this.readBy.get(reader) ?? []) {
      const readers = this.readersOf.get(subject);
      readers?.delete(reader);
      if (readers?.size === 0) {
        this.readersOf.delete(subject);
      }
    }
    this.readBy.delete(reader);
  }

  readers(subject: string): string[] {
    return [...(this.readersOf.get(subject) ?? [])];
  }
}

function addTo(map: Map<string, Set<string>>, key: string, value: string) {
  map.set(key, (map.get(key) ?? new Set<string>()).add(value));
}
