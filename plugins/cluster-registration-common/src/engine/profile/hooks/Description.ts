/**
 * Something that a person must provide, outside the pull request.
 *
 * @public
 */
export type Prerequisite = {
  id: string;
  title: string;
  text: string;
  /** A shell command that provides it. */
  command?: string;
  /** Whether it can still be open once the resource is ready. */
  outlastsReady?: boolean;
  /** The id of a certain diagnosis that it is the fix for. */
  mends?: string;
};

/**
 * A manifest in words, for the form, the pull request and the card.
 *
 * @public
 */
export type Description = {
  /** What gets installed or switched on. */
  features: { group: string; items: string[] }[];
  /** The values that will apply, each with where it comes from. */
  settings: {
    label: string;
    value: string;
    source: string;
    /** Set where it is the value of one field. */
    path?: string;
  }[];
  prerequisites: Prerequisite[];
};
