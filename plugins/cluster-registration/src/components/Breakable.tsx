import { Fragment } from 'react';

/** A DNS name, a path or a label, which wraps between its parts before it wraps inside one. */
export function Breakable({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split(/(?<=[./=_])(?=[a-z])/i).map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {part}
        </Fragment>
      ))}
    </>
  );
}
