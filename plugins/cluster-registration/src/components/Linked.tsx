import MuiLink from '@material-ui/core/Link';

// Not one in quotes, which is a value that someone typed.
const ADDRESS = /((?<!")\bhttps?:\/\/[^\s"<>]*[^\s"<>.,;:)])/;

/** Text whose addresses are links. They open beside the form. */
export function Linked({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split(ADDRESS).map((part, index) =>
        index % 2 ? (
          <MuiLink
            key={index}
            href={part}
            target="_blank"
            rel="noopener noreferrer"
            color="inherit"
            underline="always"
          >
            {part}
          </MuiLink>
        ) : (
          part
        ),
      )}
    </>
  );
}
