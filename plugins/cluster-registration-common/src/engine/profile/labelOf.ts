import upperFirst from 'lodash/upperFirst';
import words from 'lodash/words';

/** `bastion.publicIP` becomes `Bastion public IP`. */
export function labelOf(names: readonly string[]): string {
  return upperFirst(
    names
      .flatMap(name => words(name))
      .map(word => (/^[A-Z\d]{2,}$/.test(word) ? word : word.toLowerCase()))
      .join(' '),
  );
}
