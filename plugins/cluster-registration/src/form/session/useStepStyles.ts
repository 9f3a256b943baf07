import { makeStyles } from '@material-ui/core/styles';

/** The theme's red has too little contrast on a dark page. */
export const useStepStyles = makeStyles(({ palette }) => ({
  '@global':
    palette.type === 'dark'
      ? {
          'form:has([data-cluster-field]) :is(p, label, label span):is([class*="Mui-error"], [class*="-error-"], [class*="colorError"])':
            { color: '#ffb4ab' },
        }
      : {},
}));
