import { discover, failure, initialize, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const probed = () => story({ handshake: 'probe' }).stdin(discover());

testRule('probe-mishandled', {
  finds: {
    silence: [probed().wait(5000).stdin(initialize()).stdout(welcome()).timeOut(), { severity: 'warning' }],
    'an exit': [probed().exit(1).experiment('other-era', 'answered'), { says: 'exits on' }],
  },
  allows: {
    'a slow server that answers both': probed()
      .wait(1000)
      .stdin(initialize())
      .stdout(failure('probe', -32_601), welcome()),
  },
  leaves: { 'a server that dies either way': [probed().exit(1).experiment('other-era', 'silent'), 'crashed'] },
});
