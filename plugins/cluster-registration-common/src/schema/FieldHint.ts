/**
 * What a profile tells the generic form about one field.
 *
 * @public
 */
export type FieldHint = {
  /** From the root, as in `spec.parameters.cloud`. `[*]` stands for every item of a list or value of a map. */
  path: string;
  title?: string;
  /** Replaces the schema's description. */
  help?: string;
  /** Shows it first and outside any fold, in the order of the hints. */
  lead?: boolean;
  /** Never asks for it. A value that it has stays. */
  hidden?: boolean;
  /** CEL, with the manifest and its defaults as `self`. While it is false the field is hidden, and its value dropped. */
  when?: string;
  /** Plain text here would be a secret in Git, so the form takes none. */
  secret?: boolean;
  multiline?: boolean;
};
