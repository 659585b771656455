import { greeted, initialize, json, opened, request, result, welcome } from '../testing/story.ts';
import { testRule } from '../testing/test-rule.ts';

testRule('echoed-input', {
  finds: {
    'a container with a terminal': [
      greeted({ command: 'docker', args: ['run', '-it', 'app'] }).stdout(`${json(initialize())}\r\n`, welcome()),
      { says: 'Remove `-t`' },
    ],
    'a program that only echoes': [greeted().stdout(initialize()).timeOut(), { cost: 'initialize' }],
  },
  allows: {
    'both sides pinging with one id': opened()
      .stdin(request(1, 'ping'))
      .stdout(request(1, 'ping'), result(1))
      .stdin(result(1)),
  },
});
