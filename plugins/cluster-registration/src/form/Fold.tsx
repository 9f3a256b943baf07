import Accordion from '@material-ui/core/Accordion';
import AccordionDetails from '@material-ui/core/AccordionDetails';
import AccordionSummary from '@material-ui/core/AccordionSummary';
import Collapse, { type CollapseProps } from '@material-ui/core/Collapse';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import ExpandMoreIcon from '@material-ui/icons/ExpandMore';
import {
  type ReactElement,
  type ReactNode,
  cloneElement,
  useState,
} from 'react';
import { stack } from '../components/stack';

const useStyles = makeStyles(theme => ({
  root: {
    borderRadius: theme.shape.borderRadius,
    '&&': { margin: 0 },
    '&:before': { display: 'none' },
  },
  summary: {
    alignItems: 'baseline',
    columnGap: theme.spacing(2),
    flexWrap: 'wrap',
  },
  title: { fontWeight: 600, minWidth: 72 },
  details: { ...stack(theme.spacing(2.5)), paddingTop: 0 },
}));

/** Material makes each panel a landmark, and a form has too many, with like names. */
function PlainCollapse({ children, ...props }: CollapseProps): JSX.Element {
  return (
    <Collapse {...props}>
      {cloneElement(children as ReactElement, { role: undefined })}
    </Collapse>
  );
}

type FoldProps = {
  title: string;
  summary: string;
  startsOpen?: boolean;
  /** Keeps it open, so that no error is hidden. */
  hasProblem?: boolean;
  /** Renders its content only once it has been opened. */
  lazy?: boolean;
  children: ReactNode;
};

export function Fold({
  title,
  summary,
  startsOpen = false,
  hasProblem,
  lazy,
  children,
}: FoldProps): JSX.Element {
  const classes = useStyles();
  const [open, setOpen] = useState(startsOpen);
  if (hasProblem && !open) {
    setOpen(true);
  }
  return (
    <Accordion
      className={classes.root}
      variant="outlined"
      expanded={open}
      TransitionComponent={PlainCollapse}
      TransitionProps={{ mountOnEnter: lazy }}
      onChange={() => setOpen(!open)}
    >
      <AccordionSummary
        expandIcon={<ExpandMoreIcon />}
        classes={{ content: classes.summary }}
      >
        <Typography className={classes.title}>{title}</Typography>
        <Typography variant="body2" color="textSecondary">
          {summary}
        </Typography>
      </AccordionSummary>
      <AccordionDetails className={classes.details}>
        {children}
      </AccordionDetails>
    </Accordion>
  );
}
