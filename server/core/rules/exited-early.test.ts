import { greeted, notification, opened, story, welcome, withHeader } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('exited-early', {
  finds: {
    'a silent exit': [greeted().exit(), { cost: 'initialize', says: 'symlink' }],
    'docker without -i': [greeted({ command: 'docker', args: ['run', '--rm', 'app'] }).exit(), { says: 'Add `-i`' }],
    'an exit before the client wrote': [story().exit()],
    'an exit after one reply': [greeted({ handshake: 'auto' }).stdout(welcome()).exit(), { says: 'in a loop' }],
  },
  allows: {
    'a bare handshake from an unknown client': greeted().stdout(welcome()).exit(),

    'an exit at the end of stdin': opened().finish(),
    'a language server told to exit': story()
      .stdin(withHeader(notification('exit')))
      .exit(),
  },
});
