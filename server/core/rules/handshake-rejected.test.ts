import { discover, failure, greeted, initialize, story, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

const down = (id) => failure(id, -32_603, 'database is down');

testRule('handshake-rejected', {
  finds: {
    'an error': [greeted().stdout(down(0)).finish(), { says: 'database is down' }],
    'an error in both eras': [
      greeted().stdout(down(0)).stdin(discover()).stdout(failure('probe', -32_601)).finish(),
      { method: 'initialize' },
    ],
    'an internal error in the modern era': [story().stdin(discover()).stdout(down('probe')).finish()],
    'a missing variable': [
      greeted()
        .stdout(failure(0, -32_603, 'API_KEY is required'))
        .finish(),
      { says: '--env API_KEY=' },
    ],
    'an incomplete request': [
      story()
        .stdin(initialize(0, { clientInfo: undefined }))
        .stdout(failure(0, -32_602))
        .finish(),
      { says: 'is incomplete' },
    ],
  },
  allows: {
    'a refused probe': story()
      .stdin(discover())
      .stdout(failure('probe', -32_601))
      .stdin(initialize())
      .stdout(welcome())
      .finish(),
  },
});
