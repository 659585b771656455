// npm runs this for `npm pack` and for an install from git; the other scripts run it first.
import { fail, prepareCheckout, ROOT } from './checkout.js';

const { npm_config_global: isGlobal, npm_config_install_links: copiesLinks } = process.env;
const isTemporaryClone = /[\\/]_cacache[\\/]tmp[\\/]/.test(ROOT);

// npm would report success, and leave the command as a link to a clone that it has deleted.
if (isTemporaryClone && isGlobal === 'true' && copiesLinks !== 'true') {
  fail('A global install from git needs one more flag: npm install --global --install-links URL');
}

prepareCheckout({ rebuild: process.argv.includes('--rebuild') });
