import memoize from 'lodash/memoize';

/** Tests a component's id against some ids, or their last parts. With none, every id passes. */
export function isComponentIn(names: string[] = []): (id: string) => boolean {
  return names.length
    ? memoize((id: string) =>
        names.some(name => id === name || id.endsWith(`.${name}`)),
      )
    : () => true;
}
