import { failure, greeted, opened, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('version-mismatch', {
  finds: {
    'a version that is no revision': [
      greeted()
        .stdout(welcome({ protocolVersion: '1.0' }))
        .finish(),
      { marked: '"protocolVersion":"1.0"' },
    ],
    'no version': [
      greeted()
        .stdout(welcome({ protocolVersion: undefined }))
        .finish(),
      { says: 'no `protocolVersion`' },
    ],
    'a refusal': [
      greeted()
        .stdout(failure(0, -32_602, 'Unsupported protocol version', { supported: ['2024-11-05'] }))
        .finish(),
      { says: '2024-11-05' },
    ],
    'an offer that the client hangs up on': [
      greeted()
        .stdout(welcome({ protocolVersion: '2024-11-05' }))
        .finish(),
      { says: 'hung up' },
    ],
  },
  allows: { 'a counter-offer': opened({ protocolVersion: '2024-11-05' }).finish() },
});
