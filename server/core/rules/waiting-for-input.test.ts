import { calling, greeted, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('waiting-for-input', {
  finds: {
    npx: [
      greeted().stdout('Need to install:\napp@1.0.0\nOk to proceed? (y) ').wait(2000),
      { marked: 'Ok to proceed? (y) ', says: 'npx -y' },
    ],
    'a password on stderr': [greeted().stderr('Password: ').wait(2000).finish(), { cost: 'initialize' }],
    'a Japanese prompt': [greeted().stdout('APIキーを入力してください: ').wait(2000)],
    'a prompt that takes the request for its answer': [greeted().stderr('Continue? [y/N] ').exit(1)],
    'a menu': [greeted().stderr('? Select a project (Use arrow keys)\n❯ one\n').wait(2000)],
    'a prompt that swallowed the request': [greeted().stdout('Key: ').stderr('ready\n').timeOut()],
    'a sign-in': [
      greeted().stderr('Please visit this URL to authorize: https://example.com\n').timeOut(),
      { says: 'sign in' },
    ],
    'a prompt in a call': [calling().stdout('City: ').timeOut(), { cost: 'tools/call' }],
    '`cmd` without `/c`': [
      greeted()
        .stdout(String.raw`C:\Users\a>`)
        .timeOut(),
      { says: '`/c`' },
    ],
    'a question on a line of its own': [greeted().stdout('Do you accept the licence?\n').timeOut()],
    'a link to sign in at': [
      greeted().stderr('Open this URL in your browser:\nhttps://example.com/\n').timeOut(),
      { says: 'sign in' },
    ],
  },
  allows: { 'a prompt that does not wait': greeted().stderr('Continue? (y/n) ').stdout(welcome()).timeOut() },
});
