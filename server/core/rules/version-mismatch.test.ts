import { failure, greeted, opened, request, result, story, welcome } from '../testing/story.ts';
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
    'keys in snake case': [
      greeted()
        .stdout(result(0, { protocol_version: '2025-11-25' }))
        .finish(),
      { says: 'Rename `protocol_version`' },
    ],
    'a reply inside a reply': [greeted().stdout(result(0, welcome())).finish(), { says: 'wrapped' }],
    'a result that was serialised twice': [
      greeted().stdout(result(0, '{}')).finish(),
      { says: '`result` is a string' },
    ],
  },
  allows: {
    ACP: story()
      .stdin(request(0, 'initialize', { protocolVersion: '0.1', clientCapabilities: {} }))
      .stdout(result(0, { protocolVersion: 1 }))
      .finish(),
    'a counter-offer': opened({ protocolVersion: '2024-11-05' }).finish(),
  },
});
